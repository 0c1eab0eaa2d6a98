// Installs and builds whatever is out of date. Plain JavaScript: it runs on Node 20, before any install.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function npm(...args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (modifiedAt('node_modules/.package-lock.json') < modifiedAt('package-lock.json')) {
  console.log('Installing dependencies…');
  npm('ci', '--include=dev', '--loglevel=error');
}

const sources = ['src', 'scripts'].flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
);
const inputs = [...sources, 'package.json', 'package-lock.json', 'vite.config.ts'];
if (modifiedAt('dist/cay.cjs') < Math.max(...inputs.map(modifiedAt))) {
  console.log('Building…');
  npm('run', '--silent', 'build');
}
