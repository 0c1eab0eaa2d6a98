/** Parses each body and answers with nothing. It also listens on the socket that it is given, if any. */
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

let count = 0;

const answer: RequestListener = (request, response) => {
  if (request.method === 'GET') return void response.end(String(count));
  const chunks: Buffer[] = [];
  request
    .on('data', (chunk: Buffer) => chunks.push(chunk))
    .on('end', () => {
      JSON.parse(Buffer.concat(chunks).toString());
      count++;
      response.end();
    });
};

if (process.argv[2]) createServer(answer).listen(process.argv[2]);
const server = createServer(answer).listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`),
);
