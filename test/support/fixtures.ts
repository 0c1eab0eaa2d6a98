import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Hook payloads captured from Claude Code 2.1.358. */
const FOLDER = join(import.meta.dirname, '../fixtures');

export const FIXTURE_NAMES = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.json'))
  .map((file) => file.replace(/\.json$/, ''));

export const SESSION = 'b340bae6-6d87-45d7-b243-59a6f5788893';

export function fixture(name, overrides = {}) {
  return { ...JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8')), session_id: SESSION, ...overrides };
}

export const bashRequest = (command, overrides = {}) =>
  fixture('PermissionRequest.Bash-ask-rule', { tool_input: { command }, ...overrides });
