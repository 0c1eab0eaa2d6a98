import type { ClientRequest, IncomingMessage } from 'node:http';

/** Ends the request. Unlike `events.once`, this keeps listening for errors, which may also come after the response. */
export function responseTo(request: ClientRequest, body?: Buffer | string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => void request.on('response', resolve).on('error', reject).end(body));
}
