/** The demo's sessions, as the hook events that Claude Code would send. */

import type { JsonObject } from './json.ts';
import { FORWARDED } from './settings/entries.ts';
import { type RelayMode } from './settings/relay-commands.ts';

/** What the script may do. Each call resolves once the hub, or a person, has answered. */
export interface Stage {
  /** Resolves with the hook's response body. */
  send(payload: JsonObject, mode: RelayMode): Promise<string>;
  pause(seconds: number): Promise<void>;
  pathOf(project: string, file?: string): string;
}

/** The environment of a session in a terminal. */
export const DEMO_VARIABLES = { [FORWARDED.entrypoint.variable]: 'cli' };

const TOTAL = `import { sum, roundToCents } from './money';

export function total(lines: Line[], rate: number) {
  const net = sum(lines);
  return net * (1 + rate);
}
`;

/** Each project's branch and files. */
export const DEMO_PROJECTS: Record<string, { branch: string; files: Record<string, string> }> = {
  shop: { branch: 'fix/checkout-total', files: { 'src/cart/total.ts': TOTAL } },
  docs: { branch: 'main', files: {} },
  api: { branch: 'rate-limits', files: {} },
  infra: { branch: 'main', files: {} },
};

const QUESTIONS = [
  {
    question: 'Which search should the site use?',
    header: 'Search',
    multiSelect: false,
    options: [
      { label: 'Pagefind', description: 'Static index, no server to run', preview: 'npx pagefind --site dist' },
      { label: 'Meilisearch', description: 'Typo tolerant, needs a server' },
    ],
  },
  {
    question: 'Which checks should run before a deploy?',
    header: 'Checks',
    multiSelect: true,
    options: ['Broken links', 'Spelling', 'Types, strict'].map((label) => ({ label })),
  },
];

const PLAN = `# Add rate limiting

1. Put a **token bucket** in \`src/limit.ts\`
2. Answer \`429\` with a \`Retry-After\` header
3. Keep it behind \`RATE_LIMIT=1\`

| Route | Limit |
|---|---|
| /login | 5 a minute |
| the rest | 100 a minute |
`;

export async function playDemo(stage: Stage): Promise<void> {
  let calls = 0;
  const send = (project: string, fields: JsonObject, mode: RelayMode = 'ask'): Promise<string> =>
    stage.send({ session_id: `demo-${project}`, cwd: stage.pathOf(project), ...fields }, mode);
  const event = (project: string, name: string, fields: JsonObject = {}): Promise<string> =>
    send(project, { hook_event_name: name, permission_mode: 'default', ...fields });
  const begin = async (project: string, prompt: string, context: number): Promise<void> => {
    await event(project, 'UserPromptSubmit', { prompt });
    const rate_limits = { five_hour: { used_percentage: 42 }, seven_day: { used_percentage: 18 } };
    await send(
      project,
      { model: { display_name: 'Opus' }, context_window: { used_percentage: context }, rate_limits },
      'status',
    );
  };
  /** A call that asks first when `ask` is given, and runs unless it is denied. */
  const call = async (
    project: string,
    tool_name: string,
    tool_input: JsonObject,
    ask?: JsonObject,
    tool_response: JsonObject = {},
  ): Promise<void> => {
    const use = { tool_name, tool_input, tool_use_id: `demo-${++calls}` };
    await event(project, 'PreToolUse', use);
    const answer = ask ? await event(project, 'PermissionRequest', { tool_name, tool_input, ...ask }) : '';
    await stage.pause(1.5);
    if (answer.includes('"behavior":"deny"')) await event(project, 'PostToolBatch', { tool_calls: [use] });
    else await event(project, 'PostToolUse', { ...use, tool_response });
  };
  const finish = async (project: string, last_assistant_message: string): Promise<void> => {
    await event(project, 'Stop', { last_assistant_message });
    const reply = await send(project, { hook_event_name: 'Stop', last_assistant_message }, 'wait');
    if (!reply) return;
    await event(project, 'UserPromptSubmit', { prompt: `<task-notification>${reply}` });
    await stage.pause(2);
    await finish(project, 'Thank you. That is the end of the demo for this session.');
  };
  const suggest = (suggestion: JsonObject): JsonObject => ({ permission_suggestions: [suggestion] });

  const file_path = stage.pathOf('shop', 'src/cart/total.ts');
  const [old_string, new_string] = [
    '  return net * (1 + rate);',
    '  const gross = net * (1 + rate);\n  return roundToCents(gross);',
  ];
  const patch = {
    oldStart: 5,
    newStart: 5,
    lines: [`-${old_string}`, ...new_string.split('\n').map((line) => `+${line}`)],
  };
  await begin('shop', 'Fix the rounding in the checkout total', 23);
  await call('shop', 'Read', { file_path });
  await call(
    'shop',
    'Edit',
    { file_path, old_string, new_string },
    suggest({ type: 'setMode', mode: 'acceptEdits', destination: 'session' }),
    { structuredPatch: [patch] },
  );
  const rule = {
    type: 'addRules',
    behavior: 'allow',
    destination: 'localSettings',
    rules: [{ toolName: 'Bash', ruleContent: 'npm test *' }],
  };
  await call(
    'shop',
    'Bash',
    { command: 'npm test -- checkout --coverage', description: 'Run the checkout tests' },
    suggest(rule),
    { stdout: '✓ checkout (12 tests)\n12 passed' },
  );
  const shop = finish('shop', 'The total is now rounded to cents, and the tests pass.');

  await begin('docs', 'Add search to the site', 61);
  await call('docs', 'AskUserQuestion', { questions: QUESTIONS }, {});
  const docs = finish('docs', 'Search is set up.');

  await begin('infra', 'Publish the rebuilt branch', 12);
  await call(
    'infra',
    'Bash',
    { command: 'npm run build && git push --force origin main', description: 'Publish the rebuilt branch' },
    {},
  );
  await event('infra', 'StopFailure', { error: 'rate_limit' });

  await begin('api', 'Plan rate limiting', 34);
  await call('api', 'ExitPlanMode', { plan: PLAN }, {});
  await Promise.all([
    shop,
    docs,
    finish('api', 'Rate limiting is in, behind `RATE_LIMIT=1`. **Want me to add tests for this too?**'),
  ]);
}
