/** The tests' harness, outside vitest. It has no types of its own, so the parts that are used get them here. */
import type { ChildProcessWithoutNullStreams, SpawnOptions } from 'node:child_process';
import { registerHooks } from 'node:module';
import type { Page } from 'playwright';
import type { WebSocket } from 'ws';
import type { Entry } from '../src/claude/settings/entries.ts';
import type { Client } from '../src/core/client.ts';
import type { Request, RequestKind } from '../src/core/model.ts';
import { provide } from './scope.ts';

export type Payload = Record<string, unknown>;
type Variables = Record<string, string>;

export interface Finished {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Started {
  readonly child: ChildProcessWithoutNullStreams;
  readonly output: Omit<Finished, 'code'>;
  stop(): Promise<void>;
}

export interface World {
  readonly root: string;
  readonly project: string;
  readonly folder: string;
  readonly settingsPath: string;
  readonly env: Variables;
  readonly client: Client;
  entries(): Entry[];
  hookFor(event: string): { url: string; headers: Variables; command: string } | undefined;
  cay(args: string[]): Promise<Finished>;
  startCay(args: string[]): Started;
  dial(): Promise<unknown>;
  serve(): Promise<unknown>;
  requests(count: number, kinds?: RequestKind[]): Promise<Request[]>;
}

export interface WorldOptions {
  readonly scripts?: Record<string, unknown[]>;
  readonly settings?: Payload;
  readonly env?: Variables;
}

export interface Desktop {
  readonly env: Variables;
  xdotool(...args: string[]): Promise<string>;
  terminal(command: string[]): Promise<string>;
  startApp(): Promise<Started & { island: Page }>;
}

export interface DeckHost {
  readonly socket: WebSocket;
  placeProfile(name: string): { name: string; tap(): void }[];
}

interface Harness {
  REPOSITORY: string;
  makeWorld: (options?: WorldOptions) => Promise<World>;
  connectedWorld: (options?: WorldOptions) => Promise<World & { hub: Started & { link: string } }>;
  start: (program: string, args: string[], options: SpawnOptions) => Started;
  run: (program: string, args: string[], options: SpawnOptions & { input?: string }) => Promise<Finished>;
  until: <Value>(check: () => Value, what: string) => Promise<NonNullable<Awaited<Value>>>;
  fixture: (name: string, overrides?: Payload) => Payload;
  bashRequest: (command: string, overrides?: Payload) => Payload;
  bash: (command: string) => Payload;
  runPrint: (world: World, prompt: string, options: { args: string[] }) => Promise<Omit<Finished, 'stdout'>>;
  startTui: (world: World) => Promise<{ attach: string[] }>;
  startDesktop: (world: World) => Promise<Desktop>;
  startDeckHost: (world: World) => Promise<DeckHost>;
  openPage: (link: string) => Promise<Page>;
}

registerHooks({
  resolve: (name, context, next) => next(name === 'vitest' ? new URL('scope.ts', import.meta.url).href : name, context),
});

const FILES = ['world', 'processes', 'until', 'fixtures', 'mock-api', 'claude', 'desktop', 'deck-host', 'browser'];
const [provision, ...modules] = await Promise.all(
  ['provision', ...FILES].map((name) => import(`../test/support/${name}.ts`)),
);
provision.default({ provide });

export const {
  REPOSITORY,
  makeWorld,
  connectedWorld,
  start,
  run,
  until,
  fixture,
  bashRequest,
  bash,
  runPrint,
  startTui,
  startDesktop,
  startDeckHost,
  openPage,
}: Harness = Object.assign({}, ...modules);
