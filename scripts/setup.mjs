// Installs and builds whatever is out of date. Plain JavaScript: it runs on Node 20, before any install.
// It reports on stderr, since the stdout of `npm pack` is read by scripts.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function npm(...args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: ['inherit', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// As `prepare` this runs at the end of an install, which must not start another.
const needsInstall =
  process.env.npm_lifecycle_event === 'prepare'
    ? !existsSync('node_modules/vite')
    : modifiedAt('node_modules/.package-lock.json') < modifiedAt('package-lock.json');
if (needsInstall) {
  console.error('Installing dependencies…');
  npm('ci', '--include=dev', '--dry-run=false', '--package-lock-only=false', '--loglevel=error');
}

const sources = ['src', 'scripts'].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(?!tsbuildinfo)\w+$/.test(name))
    .map((name) => join(folder, name)),
);
const inputs = [...sources, 'package.json', 'package-lock.json', 'vite.config.ts'];
if (modifiedAt('dist/cay.cjs') < Math.max(...inputs.map(modifiedAt))) {
  console.error('Building…');
  npm('run', '--silent', 'build');
}
