import { expect, test } from 'vitest';
import { entriesFor, isCayHook } from '../../src/claude/settings/entries.ts';
import { chooseWiring } from '../../src/claude/settings/wiring-policy.ts';

const FACTS = { version: '2.1.358', isWindows: false, launcherPath: '/cay/relay', port: 4321, token: 'secret' };
const eventsOf = (wiring, facts) => entriesFor(wiring, { ...FACTS, ...facts }).map(({ event }) => event);

test.each([
  [{}, {}, 'direct'],
  [{ isHubRunning: false }, {}, 'parked'],
  [{ isHubRunning: false, isShared: true }, {}, 'relayed'],
  [{ isRelayedByChoice: true }, {}, 'relayed'],
  [{}, { sandbox: { enabled: true } }, 'relayed'],
  [{}, { sandbox: { enabled: false } }, 'direct'],
  [{}, { allowedHttpHookUrls: [] }, 'relayed'],
  [{}, { allowedHttpHookUrls: ['http://127.0.0.1:1*', 7] }, 'relayed'],
  [{}, { allowedHttpHookUrls: ['http://127.0.0.1:*'] }, 'direct'],
  [{}, { httpHookAllowedEnvVars: [] }, 'relayed'],
  [{}, { httpHookAllowedEnvVars: ['CLAUDE_CODE_ENTRYPOINT'] }, 'direct'],
])('%j with the settings %j is %s', (facts, settings, wiring) =>
  expect(chooseWiring({ isHubRunning: true, settings: [settings], ...facts }).wiring).toBe(wiring),
);

test.each(['direct', 'relayed'])('%s hooks cover the turn, wait a day for an answer and 3 s for a report', (wiring) => {
  const needed = ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'PostToolUseFailure', 'Notification', 'Stop'];
  expect(eventsOf(wiring)).toEqual(expect.arrayContaining([...needed, 'StopFailure', 'SessionEnd', 'Interrupt']));
  const hookFor = (name) => entriesFor(wiring, FACTS).find(({ event }) => event === name).hook;
  expect([hookFor('PermissionRequest').timeout, hookFor('PreToolUse').timeout]).toEqual([86_400, 3]);
  expect(hookFor('SessionStart').type).toBe('command');
  expect(eventsOf(wiring).join()).not.toContain('Worktree');
});

test.each(['relayed', 'parked'])('%s hooks hold no token and no port', (wiring) =>
  expect(JSON.stringify(entriesFor(wiring, FACTS))).not.toMatch(/secret|4321/),
);

test.each([undefined, '2.0.999', '2.1.281'])('version %s gets no event that it may not know', (version) =>
  expect(eventsOf('direct', { version })).not.toContain('Interrupt'),
);

test.each([null, { type: 'http', url: 'http://127.0.0.1:4321/hook' }, { type: 'command', command: 'cay-island' }])(
  "%j is not taken for Cay's",
  (hook) => expect(isCayHook(hook)).toBe(false),
);
