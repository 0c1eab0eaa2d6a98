import { printError } from '../output.ts';

/** Stdout is Claude Code's alone, and stderr is shared with it, so Cay's lines say whose they are. */
export const progress = (text: string): void => printError(`cay: ${text}`);
