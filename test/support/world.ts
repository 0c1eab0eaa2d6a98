/** A throwaway HOME with a trusted project, a scripted model API and the built `cay`. It is removed with the test. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { cayEntriesIn } from '../../src/claude/settings/entries.ts';
import { parseSettings } from '../../src/claude/settings/settings-text.ts';
import { readEnvironment } from '../../src/hub/machine/environment.ts';
import { dial } from '../../src/link/dial.ts';
import { startMockApi } from './mock-api.ts';
import { run, start } from './processes.ts';
import { until } from './until.ts';

export const REPOSITORY = resolve(import.meta.dirname, '../..');
export const CAY = join(REPOSITORY, 'dist/cay.cjs');
const PINNED_CLAUDE = join(REPOSITORY, 'node_modules/.bin/claude');
const API_KEY = 'sk-ant-dummy-key-for-the-local-mock-0000';

/** Without it, a fresh install starts in auto mode and asks nothing. */
export const ASKING = { permissions: { defaultMode: 'default' } };

export function send(options, body = '') {
  let outgoing;
  const reply = new Promise((settle, reject) => {
    outgoing = request({ host: '127.0.0.1', method: 'POST', agent: false, ...options }, (response) => {
      text(response).then(
        (answer) => settle({ status: response.statusCode, headers: response.headers, body: answer }),
        reject,
      );
    });
    outgoing.on('error', reject).end(body);
  });
  reply.catch(() => {}); // a test may leave a request held
  return Object.assign(reply, { abort: () => outgoing.destroy() });
}

export const decisionOf = ({ body }) => (body ? JSON.parse(body).hookSpecificOutput.decision : undefined);

export async function makeWorld({
  scripts = {},
  settings = ASKING,
  env = {},
  claude = PINNED_CLAUDE,
  homeName = 'home',
} = {}) {
  const api = await startMockApi(scripts);
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'cay-')));
  onTestFinished(() => {
    api.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 10 });
  });
  const home = join(root, homeName);
  const project = join(home, 'shop');
  const settingsPath = join(home, '.claude/settings.json');
  for (const folder of [project, dirname(settingsPath), join(root, 'bin')]) mkdirSync(folder, { recursive: true });
  if (claude) symlinkSync(claude, join(root, 'bin/claude'));
  if (settings !== null)
    writeFileSync(settingsPath, typeof settings === 'string' ? settings : JSON.stringify(settings, null, 2));
  const firstRunDone = {
    hasCompletedOnboarding: true,
    hasSeenAutoDefaultNudge: true,
    customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(home, '.claude.json'), JSON.stringify(firstRunDone));

  const world = {
    api,
    root,
    home,
    project,
    settingsPath,
    folder: join(home, '.cay'),
    /** A client of the running hub, once there is one. */
    client: undefined,
    env: {
      HOME: home,
      PATH: `${root}/bin:/usr/bin:/bin:/opt/homebrew/bin:/usr/local/bin`,
      SHELL: '/bin/bash',
      TERM: 'xterm-256color',
      LANG: 'C.UTF-8',
      ANTHROPIC_BASE_URL: api.url,
      ANTHROPIC_API_KEY: API_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      CLAUDE_CODE_TMPDIR: root,
      ENABLE_TOOL_SEARCH: 'false',
      ...env,
    },
    has: (name) => existsSync(join(project, name)),
    settingsText: () => readFileSync(settingsPath, 'utf8'),
    entries: () => cayEntriesIn(parseSettings(world.settingsText())),
    hookFor: (event) => world.entries().find((entry) => entry.event === event)?.hook,
    log: () => (existsSync(join(world.folder, 'cay.log')) ? readFileSync(join(world.folder, 'cay.log'), 'utf8') : ''),

    cay: (args, extraEnv = {}) =>
      run(process.execPath, [CAY, ...args], { env: { ...world.env, ...extraEnv }, cwd: home }),
    startCay: (args, extraEnv = {}) =>
      start(process.execPath, [CAY, ...args], { env: { ...world.env, ...extraEnv }, cwd: home }),
    async json(...args) {
      const { stdout, stderr, code } = await world.cay([...args, '--json']);
      if (code !== 0) throw new Error(stderr);
      return JSON.parse(stdout);
    },

    async dial() {
      const link = await until(() => dial(readEnvironment(world.env, '')).catch(() => undefined), 'the hub');
      onTestFinished(() => link.close());
      world.client = link.client;
      return link;
    },
    async serve(extraEnv = {}) {
      const hub = world.startCay(['serve'], extraEnv);
      const [link, port] = await until(
        () =>
          /http:\/\/127\.0\.0\.1:(\d+)\S+/.exec(hub.output.stdout) ??
          (hub.child.exitCode !== null && Promise.reject(new Error(hub.output.stderr))),
      );
      await world.dial();
      return { ...hub, link, port: Number(port) };
    },

    /** Resolves with the waiting requests of these kinds once there are exactly so many. */
    requests(count = 1, kinds = ['permission', 'question', 'plan']) {
      const waiting = () => world.client.state.requests.filter(({ kind }) => kinds.includes(kind));
      return until(() => waiting().length === count && waiting(), `${count} waiting`);
    },
    session: (check = () => true) =>
      until(() => world.client.state.sessions.find(check), `a session where ${String(check)}`),
    answer: ({ id }, answer) =>
      world.client.call({ type: 'answer', id, answer: typeof answer === 'string' ? { type: answer } : answer }),

    /** Posts to the installed HTTP hook, as Claude Code would. */
    post(payload, headers = {}) {
      const hook = world.hookFor('PermissionRequest');
      const { port, pathname: path } = new URL(hook.url);
      const sent = {
        'content-type': 'application/json',
        'x-cay-token': hook.headers['X-Cay-Token'],
        'x-cay-entrypoint': 'cli',
        ...headers,
      };
      return send(
        { port, path, headers: sent },
        typeof payload === 'string' || Buffer.isBuffer(payload) ? payload : JSON.stringify(payload),
      );
    },
  };
  return world;
}

/** A world with `cay serve` running and connected. */
export async function connectedWorld({ wiring = 'direct', ...options } = {}) {
  const world = await makeWorld(options);
  const hub = await world.serve();
  await world.client.call({ type: 'connect', relayed: wiring === 'relayed' });
  return Object.assign(world, { hub });
}
