import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assess } from '../../src/core/risk/assess.ts';

const CONTEXT = {
  cwd: '/home/dev/shop',
  home: '/home/dev',
  cayFolder: '/home/dev/.cay',
  agentFolders: ['/home/dev/.claude'],
};

const rows = readFileSync(join(import.meta.dirname, '../fixtures/risk/commands.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const isFlagged = ({ command, shell }) =>
  assess({ type: shell === 'powershell' ? 'powershell' : 'shell', text: command }, CONTEXT).length > 0;

test('the labelled set has at least 300 commands', () => {
  expect(rows.length).toBeGreaterThanOrEqual(300);
});

test.each([
  ['misses at most 5% of the risky commands', true, 0.05],
  ['flags at most 3% of the everyday commands', false, 0.03],
])('%s', (_, risky, limit) => {
  const group = rows.filter((row) => row.risky === risky);
  const wrong = group.filter((row) => isFlagged(row) !== risky).map(({ command }) => command);
  expect(wrong.length / group.length, `Wrong:\n${wrong.join('\n')}`).toBeLessThanOrEqual(limit);
});
