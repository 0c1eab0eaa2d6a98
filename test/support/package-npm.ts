/** Installs of the npm package, by the system's own Node and npm, in temporary folders. */
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { REPOSITORY } from './world.ts';

const systemFolders = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));

/** Where the user's Node is, as opposed to the newer one that the tests run on. */
export const NODE_FOLDER = systemFolders.find((folder) => existsSync(join(folder, 'node')));

export async function npm(cwd, ...args) {
  const variables = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)|^npm_.*prefix$/.test(name));
  const env = { ...Object.fromEntries(variables), PATH: systemFolders.join(delimiter) };
  return promisify(execFile)('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd, env });
}

/** The repository's files as they are now, committed or not, with nothing built or installed. */
export function copySources(folder) {
  const generated = ['.git', '.cache', 'node_modules', 'dist', 'release'].map((name) => join(REPOSITORY, name));
  cpSync(REPOSITORY, folder, { recursive: true, filter: (path) => !generated.includes(path) });
  return folder;
}

/** A registry on loopback, whose `electron` points at the given binary. Without one, it has no packages. */
export async function startRegistry(root, binary) {
  const version = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8')).devDependencies.electron;
  const manifest = { name: 'electron', version };
  mkdirSync(join(root, 'package'));
  writeFileSync(join(root, 'package/package.json'), JSON.stringify(manifest));
  writeFileSync(join(root, 'package/index.js'), `module.exports = ${JSON.stringify(binary)}`);
  const tarball = execFileSync('tar', ['czf', '-', 'package'], { cwd: root });
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    if (!binary || !request.url.startsWith('/electron')) return void response.writeHead(404).end('{}');
    const dist = { tarball: `${url}/electron.tgz`, shasum: createHash('sha1').update(tarball).digest('hex') };
    const listing = { name: 'electron', versions: { [version]: { ...manifest, dist } } };
    response.end(request.url === '/electron' ? JSON.stringify(listing) : tarball);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { asked, env: { npm_config_registry: url, npm_config_update_notifier: 'false' } };
}
