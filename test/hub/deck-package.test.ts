import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { PACKED, PLUGIN, pageOf, readProfile, UUID } from '../support/deck-host.ts';
import { run } from '../support/processes.ts';
import { makeWorld, REPOSITORY } from '../support/world.ts';

const manifest = JSON.parse(readFileSync(join(PLUGIN, 'manifest.json'), 'utf8'));
const unzip = (path) =>
  Object.fromEntries(Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, Buffer.from(bytes)]));

describe('the built plugin', () => {
  test("passes Elgato's validator, and is packed with the files that Elgato's packer takes", async () => {
    const { root, env } = await makeWorld();
    const copy = join(root, `${UUID}.sdPlugin`);
    cpSync(PLUGIN, copy, { recursive: true });
    const cli = join(REPOSITORY, 'node_modules/.bin/streamdeck');
    const streamdeck = (...args) =>
      run(process.execPath, [cli, ...args, copy, '--no-update-check'], { env, cwd: root });

    const { code, stdout, stderr } = await streamdeck('validate');
    expect(stdout + stderr).toContain('Validation successful');
    expect(stdout + stderr).not.toMatch(/warning/i);
    expect(code).toBe(0);
    await streamdeck('pack');
    const theirs = Object.keys(unzip(join(root, `${UUID}.streamDeckPlugin`)));
    expect(Object.keys(unzip(PACKED)).sort()).toEqual(theirs.sort());
  });

  test('is the same packed as unpacked', () => {
    const packed = unzip(PACKED);
    const files = readdirSync(PLUGIN, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = files.map(({ parentPath, name }) => join(parentPath, name));
    const isPacked = (path) => packed[relative(join(PLUGIN, '..'), path)]?.equals(readFileSync(path));
    expect(paths.filter(isPacked)).toHaveLength(Object.keys(packed).length);
  });

  test('keeps its actions out of macros, and titles off its keys', () => {
    expect(manifest.Actions.map((action) => action.UUID)).toEqual(
      ['allow', 'always', 'deny', 'request', 'option', 'session', 'usage', 'quiet', 'mode', 'stop', 'dial'].map(
        (id) => `${UUID}.${id}`,
      ),
    );
    const off = { SupportedInMultiActions: false, SupportedInKeyLogicActions: false, UserTitleEnabled: false };
    for (const action of manifest.Actions) expect(action).toMatchObject(off);
  });

  test.each([
    ['', 256],
    ['@2x', 512],
  ])('has an icon%s of %i pixels', (suffix, size) => {
    const png = readFileSync(join(PLUGIN, `${manifest.Icon}${suffix}.png`));
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([size, size]);
  });

  test.each([
    ['15-key', 0, 5, 3],
    ['Mini', 1, 3, 2],
    ['XL', 2, 8, 4],
    ['+', 7, 4, 2],
    ['Neo', 9, 4, 2],
  ])('has a profile that fits the %s and can answer every kind of request', (_, type, columns, rows) => {
    const page = pageOf(readProfile(manifest.Profiles.find(({ DeviceType }) => DeviceType === type).Name));
    for (const { name, controller, column, row } of page) {
      expect(manifest.Actions.find((action) => action.UUID === `${UUID}.${name}`).Controllers).toEqual([controller]);
      expect(column).toBeLessThan(columns);
      expect(row).toBeLessThan(rows);
    }
    const chooser = type === 7 ? 'dial' : 'option';
    expect(page.map(({ name }) => name)).toEqual(expect.arrayContaining(['request', 'allow', 'deny', chooser]));
  });
});
