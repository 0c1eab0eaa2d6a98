/** Electron is no dependency of the npm package: npm would skip it on Node 20, and `cay serve` does without. */
import { exec, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { devDependencies } from '../../package.json';
import type { Environment } from '../hub/machine/environment.ts';
import { makePrivateFolder, readIfThere } from '../hub/machine/files.ts';
import { isPackaged } from '../hub/machine/installation.ts';
import { print } from './output.ts';

const PATIENCE_MS = 1500;

/** The `electron` package of a checkout, or else one that npm fetches into Cay's folder. */
async function electronPackage({ dist, folder, variables }: Environment): Promise<string> {
  const own = join(dist, '..', 'node_modules', 'electron');
  if (existsSync(own)) return own;
  const cwd = join(folder, 'runtime');
  const fetched = join(cwd, 'node_modules', 'electron');
  const { version }: { version?: string } = JSON.parse((await readIfThere(join(fetched, 'package.json'))) ?? '{}');
  if (version === devDependencies.electron) return fetched;
  await makePrivateFolder(cwd);
  const options = '--prefix . --ignore-scripts --engine-strict=false --no-audit --no-fund --fetch-retries=0';
  await promisify(exec)(`npm install ${options} electron@${devDependencies.electron}`, { cwd, env: variables });
  return fetched;
}

/** In a process of its own: asking the package for its binary downloads it, noisily, the first time. */
async function binaryOf(electron: string, { runtime, variables }: Environment): Promise<string | undefined> {
  const { stdout } = await promisify(execFile)(runtime, ['-p', 'require(process.argv[1])', electron], {
    env: variables,
  });
  const path = stdout.trim().split('\n').at(-1);
  return path && existsSync(path) ? path : undefined;
}

export async function findElectron(environment: Environment): Promise<string | undefined> {
  if (isPackaged(environment)) return environment.runtime;
  if (!existsSync(join(environment.dist, '..', 'package.json'))) return undefined; // Electron starts from it
  const patience = setTimeout(() => print('Downloading Electron, for the desktop app…'), PATIENCE_MS);
  return electronPackage(environment)
    .then((electron) => binaryOf(electron, environment))
    .catch(() => undefined)
    .finally(() => clearTimeout(patience));
}
