import { type Payload } from './payload.ts';

/** The test card's request. No Claude Code is behind it, so nothing can run whatever the answer is. */
export function testRequest(sessionId: string): string {
  return JSON.stringify({
    session_id: sessionId,
    cwd: 'Cay',
    hook_event_name: 'PermissionRequest',
    tool_name: 'Bash',
    tool_input: { command: 'echo "Hello from Cay"', description: 'A test of the hook: nothing will run' },
  });
}

/** The doctor's round trip: the hub echoes it, and shows no card. The echo is no decision. */
const PROBE_EVENT = 'CayProbe';

export const probeRequest = (nonce: string): string =>
  JSON.stringify({ hook_event_name: PROBE_EVENT, session_id: nonce });

export const probeEcho = (nonce: string): string => JSON.stringify({ cayProbe: nonce });

export const echoOf = ({ hook_event_name: event, session_id: nonce }: Payload): string | undefined =>
  event === PROBE_EVENT ? probeEcho(nonce) : undefined;
