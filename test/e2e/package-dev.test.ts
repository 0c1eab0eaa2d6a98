import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openPage } from '../support/browser.ts';
import { copySources } from '../support/package-npm.ts';
import { start } from '../support/processes.ts';
import { findChromium } from '../support/provision.ts';
import { until } from '../support/until.ts';
import { makeWorld, REPOSITORY } from '../support/world.ts';

test.skipIf(!findChromium())('npm run dev shows the demo, and each edit as it is saved', async () => {
  const world = await makeWorld();
  const settings = world.settingsText();
  const cwd = copySources(join(world.root, 'checkout'));
  for (const name of ['node_modules', 'dist']) symlinkSync(join(REPOSITORY, name), join(cwd, name));
  const dev = start(process.execPath, ['scripts/dev.ts'], { cwd, env: { ...world.env, TMPDIR: world.root } });
  const [link] = await until(() => /http:\S+#\S+/.exec(dev.output.stdout));
  const page = await openPage(link);
  await page.getByLabel('Request', { exact: true }).waitFor({ timeout: 30_000 });

  appendFileSync(join(cwd, 'src/renderer/styles/island.css'), '.island { cursor: crosshair; }');
  const cursor = () => page.locator('.island').evaluate((island) => getComputedStyle(island).cursor);
  await expect.poll(cursor).toBe('crosshair');
  const card = join(cwd, 'src/renderer/card/card.tsx');
  writeFileSync(card, readFileSync(card, 'utf8').replace('aria-label="Request"', 'aria-label="Edited"'));
  await page.getByLabel('Edited', { exact: true }).waitFor();

  const demos = () => readdirSync(world.root).filter((name) => name.startsWith('cay-demo-'));
  expect(demos()).toHaveLength(1);
  await dev.stop();
  await expect.poll(demos).toEqual([]);
  expect(world.settingsText()).toBe(settings);
});
