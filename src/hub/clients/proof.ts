import type { IncomingMessage, ServerResponse } from 'node:http';
import { CHALLENGE_HEADER, PROOF_HEADER, proofOf } from '../../link/proof.ts';
import { refuse } from '../server/door.ts';

/** Never on the port, where an impostor could fetch the proof that it has just been asked for. */
export function prove(request: IncomingMessage, response: ServerResponse, tokens: (string | undefined)[]): void {
  const challenge = request.headers[CHALLENGE_HEADER];
  if (request.socket.localPort || typeof challenge !== 'string') return refuse(response, 404);
  const proofs = tokens.flatMap((token) => (token ? proofOf(token, challenge) : []));
  response.writeHead(204, { [PROOF_HEADER]: proofs.join() }).end();
}
