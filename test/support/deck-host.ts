/** A stand-in for Elgato's app: it installs the packed plugin, starts it, and speaks the app's side of the protocol. */
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { ARMING_MS } from '../../src/core/contract.ts';
import { wordsOf } from './deck-images.ts';
import { start } from './processes.ts';
import { sleep, until } from './until.ts';
import { REPOSITORY } from './world.ts';

export const UUID = 'dev.cay.streamdeck';
export const PLUGIN = join(REPOSITORY, `dist/${UUID}.sdPlugin`);
export const PACKED = join(REPOSITORY, `dist/${UUID}.streamDeckPlugin`);
const DEVICE = { name: 'Deck', type: 0, size: { columns: 5, rows: 3 } };

/** The JSON files of a bundled profile, by path. */
export function readProfile(name) {
  const files = unzipSync(readFileSync(join(PLUGIN, `${name}.streamDeckProfile`)));
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, JSON.parse(strFromU8(bytes))]));
}

/** The keys and dials on a profile's first page. */
export function pageOf(files) {
  const root = Object.keys(files).find((path) => path.endsWith('.sdProfile/manifest.json'));
  const page = files[`${dirname(root)}/Profiles/${files[root].Pages.Pages[0].toUpperCase()}/manifest.json`];
  return page.Controllers.flatMap(({ Type, Actions }) =>
    Object.entries(Actions).map(([at, action]) => {
      const [column, row] = at.split(',').map(Number);
      return { controller: Type, column, row, name: action.UUID.slice(UUID.length + 1) };
    }),
  );
}

function install(world) {
  const folder = mkdtempSync(join(world.root, 'plugins-'));
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(PACKED)))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return join(folder, `${UUID}.sdPlugin`);
}

function imageIn({ event, payload }) {
  if (event === 'setImage') return decodeURIComponent(payload.image.replace('data:image/svg+xml,', ''));
  return event === 'setFeedback' ? Buffer.from(payload.strip.split(',')[1], 'base64').toString() : undefined;
}

export async function startDeckHost(world, { devices = ['deck'], announces = true } = {}) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const received = [];
  let socket;
  server.on('connection', (opened) => {
    socket = opened.on('message', (data) => received.push(JSON.parse(data)));
  });

  const cwd = install(world);
  const { CodePath, Version } = JSON.parse(readFileSync(join(cwd, 'manifest.json'), 'utf8'));
  const info = {
    application: { version: '7.1.0', language: 'en', platform: 'mac' },
    plugin: { uuid: UUID, version: Version },
    devices: devices.map((id) => ({ id, ...DEVICE })),
  };
  const args = ['-port', server.address().port, '-pluginUUID', 'id', '-registerEvent', 'registerPlugin'];
  const plugin = start(process.execPath, [CodePath, ...args, '-info', JSON.stringify(info)], { cwd, env: world.env });
  await until(() => received.some(({ event, uuid }) => event === 'registerPlugin' && uuid === 'id'), 'registration');

  const send = (message) => socket.send(JSON.stringify(message));
  let placedCount = 0;

  function place(name, { device = devices[0], column = 0, row = 0, isInMultiAction = false } = {}) {
    const context = `${name}-${++placedCount}`;
    const isDial = name === 'dial';
    const where = isInMultiAction ? {} : { coordinates: { column, row } };
    const base = { controller: isDial ? 'Encoder' : 'Keypad', settings: {}, isInMultiAction, ...where };
    const emit = (event, payload) =>
      send({ event, action: `${UUID}.${name}`, context, device, payload: { ...base, ...payload } });
    const own = () => received.filter((message) => message.context === context);
    const key = {
      name,
      row,
      emit,
      images: () => own().flatMap((message) => imageIn(message) ?? []),
      image: () => key.images().at(-1),
      words: () => wordsOf(key.image()),
      /** Every tick and alert so far. */
      signals: () => own().flatMap(({ event }) => ({ showOk: 'ok', showAlert: 'alert' })[event] ?? []),
      shows: (pattern) => until(() => pattern.test(key.words()), `${String(pattern)} on ${context}`),
      down: () => emit(isDial ? 'dialDown' : 'keyDown'),
      up: () => emit(isDial ? 'dialUp' : 'keyUp'),
      tap() {
        key.down();
        key.up();
      },
      /** Resolves with the tick or the alert. */
      async press({ isHeld = false } = {}) {
        const before = key.signals().length;
        key.down();
        if (!isHeld) key.up();
        const signal = await until(() => key.signals()[before], `a signal on ${context}`);
        if (isHeld) key.up();
        return signal;
      },
      /** Presses once the key has shown this for long enough; again if a busy machine was slow to arm it. */
      async answer(pattern, options) {
        await key.shows(pattern);
        await until(
          () => sleep(ARMING_MS).then(async () => (await key.press(options)) === 'ok'),
          `a tick on ${context}`,
        );
      },
    };
    emit('willAppear');
    return key;
  }

  const host = {
    plugin,
    received,
    socket,
    send,
    place,
    placeProfile: (name, device) =>
      pageOf(readProfile(`profiles/${name}`)).map((spot) => place(spot.name, { ...spot, device })),
    plug: (device = devices[0]) => send({ event: 'deviceDidConnect', device, deviceInfo: DEVICE }),
    unplug: (device = devices[0]) => send({ event: 'deviceDidDisconnect', device }),
    quit: () => socket.close(),
  };
  if (announces) for (const device of devices) host.plug(device);
  return host;
}
