/** Requests of a chosen size. The card of each shows `word` among its first lines. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeLine, textOf } from './events.ts';
import { bashRequest, fixture, type Payload, type World } from './harness.ts';

/** Rewrites a file of so many lines, changing every fifth. */
export function diffRequest({ project }: World, word: string, lines: number): Payload {
  const file_path = join(project, 'values.ts');
  const before = Array.from({ length: lines }, (_, index) => codeLine(index));
  writeFileSync(file_path, before.join(''));
  const content = before.map((line, index) => (index % 5 ? line : line.replace('item', word))).join('');
  return fixture('PermissionRequest.Write', { tool_input: { file_path, content } });
}

export function planRequest(word: string, bytes: number): Payload {
  const step = (index: number): string =>
    `## Step ${index}\n\nMove **the totals** into \`cart.ts\`.\n\n- Add a test\n- Run it\n\n\`\`\`ts\n${codeLine(index)}\`\`\`\n\n`;
  return fixture('PermissionRequest.ExitPlanMode', { tool_input: { plan: `# ${word}\n\n${textOf(bytes, step)}` } });
}

export function commandRequest(word: string, bytes: number): Payload {
  const step = (index: number): string => `grep -c "item ${index}" src/file${index}.ts | tee -a counts.txt\n`;
  return bashRequest(`echo ${word}\n${textOf(bytes, step)}`);
}
