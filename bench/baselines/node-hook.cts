/** The least that a hook written for Node can do: pass its input on. */
const http: typeof import('node:http') = require('node:http');

process.stdin.pipe(
  http.request({ socketPath: process.argv[2], method: 'POST', agent: false }, (response) => response.resume()),
);
