/** The hook behind `cay run --gate`. It never waits for a person, and any failure blocks the call. */
import { text } from 'node:stream/consumers';
import { BLOCKING_EXIT_CODE, encodeVerdict, GATE_PATIENCE_MS, parseGateEvent } from '../../claude/run/gate-hook.ts';
import { errorMessage } from '../../core/text.ts';
import { RunFiles } from '../../hub/runs/run-files.ts';
import { printError } from '../output.ts';
import { judge } from './judge.ts';

function fail(error: unknown): void {
  printError(errorMessage(error));
  process.exit(BLOCKING_EXIT_CODE);
}

async function gate([inboxFolder = '', runId = '', leg = '', trigger = '']: string[]): Promise<void> {
  const event = parseGateEvent(await text(process.stdin));
  const files = new RunFiles(inboxFolder, runId, printError);
  process.stdout.write(encodeVerdict(event, await judge(event, { files, leg, trigger, note: printError })));
}

setTimeout(() => fail('it took too long'), GATE_PATIENCE_MS).unref();
gate(process.argv.slice(2)).catch(fail);
