import { join } from 'node:path';
import { chromium } from 'playwright';
import { onTestFinished } from 'vitest';
import { LINKED, SHOTS } from './desktop.ts';
import { findChromium } from './provision.ts';

/** Opens the island's page in Chromium. */
export async function openPage(link) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 540, height: 680 }, deviceScaleFactor: 1.5 });
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  await page.goto(link);
  await page.locator(LINKED).waitFor();
  return page;
}

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

export async function screenshot(page, name) {
  await page.waitForTimeout(450);
  await page.locator('.island').screenshot({ path: join(SHOTS, `${name}.png`) });
}
