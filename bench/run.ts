/** `node bench/run.ts [row…]` measures the built product and prints a Markdown table. It exits 1 if a row cannot run. */

import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { judge, LEGEND, type Line, TABLE_HEAD } from './report.ts';
import { commands } from './rows/commands.ts';
import { cpu } from './rows/cpu.ts';
import { deck } from './rows/deck.ts';
import { endurance } from './rows/endurance.ts';
import { launches } from './rows/launches.ts';
import { memory } from './rows/memory.ts';
import { paint } from './rows/paint.ts';
import { roundTrip } from './rows/round-trip.ts';
import { startUp } from './rows/start.ts';
import { toolCycle } from './rows/tool-cycle.ts';
import { wideCommands } from './rows/wide-commands.ts';
import { wideHistory } from './rows/wide-history.ts';
import { wideCards, wideList, widePage } from './rows/wide-island.ts';
import { wideSettings } from './rows/wide-settings.ts';
import { cleanUp } from './scope.ts';

type Row = () => Promise<Line[]>;

const ROWS: Record<string, Row> = {
  'tool-cycle': toolCycle,
  'round-trip': roundTrip,
  paint,
  deck,
  cpu,
  memory,
  start: startUp,
  commands,
  launches,
  endurance,
  'wide-cards': wideCards,
  'wide-list': wideList,
  'wide-settings': wideSettings,
  'wide-commands': wideCommands,
  'wide-page': widePage,
  'wide-history': wideHistory,
};
const ROW_LIMIT_MS = 300_000;

function rowNamed(name: string): Row {
  const row = ROWS[name];
  if (row) return row;
  console.error(`There is no row "${name}". Choose from: ${Object.keys(ROWS).join(', ')}.`);
  process.exit(2);
}

async function giveUp(): Promise<never> {
  await sleep(ROW_LIMIT_MS, undefined, { ref: false });
  throw new Error(`It did not finish in ${ROW_LIMIT_MS / 1000} s.`);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
const chosen = names.map((name) => ({ name, row: rowNamed(name) }));
// What a row starts is in process groups of its own, which a signal to this one does not reach.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void cleanUp().then(() => process.exit(130)));

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`;
console.log(`${machine}, load ${loadavg()[0]?.toFixed(1)} at the start.\n\n${TABLE_HEAD}`);
const verdicts: boolean[] = [];
for (const { name, row } of chosen) {
  const began = Date.now();
  try {
    for (const { holds, text } of (await Promise.race([row(), giveUp()])).map(judge)) {
      verdicts.push(holds);
      console.log(text);
    }
  } catch (error) {
    console.log(`| ${name} | could not run | | | | | **no** |`);
    console.error(error);
    verdicts.push(false);
    process.exitCode = 1;
  }
  await cleanUp();
  console.error(`${name} took ${Math.round((Date.now() - began) / 1000)} s`);
}
console.log(`\n${verdicts.filter(Boolean).length} of ${verdicts.length} hold. ${LEGEND}`);
