/** Everything printed goes through here, so that an agent's text can never act as a terminal escape. */
import { eastAsianWidth } from 'get-east-asian-width';
import { HIDDEN_IN_CODE, isPlain, revealCode } from '../core/text.ts';

export function print(text: string): void {
  process.stdout.write(`${revealCode(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${revealCode(text)}\n`);
}

/** Hidden characters become \u escapes, which a JSON parser reads back as they were. */
export function printJson(value: unknown): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(
    `${JSON.stringify(value).replace(HIDDEN_IN_CODE, (hidden) => hidden.split('').map(escape).join(''))}\n`,
  );
}

function widthOf(text: string): number {
  if (isPlain(text)) return text.length;
  const widths = Array.from(text.replace(/\p{M}/gu, ''), (character) => eastAsianWidth(character.codePointAt(0) ?? 0));
  return widths.reduce<number>((sum, width) => sum + width, 0);
}

/** The last column may have several lines; they are indented under it, so that none can pass for a row. */
export function printTable(header: readonly string[], rows: readonly (readonly string[])[]): void {
  const last = header.length - 1;
  const cells = [header, ...rows].map((row) =>
    row.map((cell, column) => revealCode(column === last ? cell : cell.replace(/\s/g, ' '))),
  );
  const widths = header
    .slice(0, last)
    .map((_, column) => Math.max(...cells.map((row) => widthOf(row[column] ?? ''))) + 2);
  const indent = `\n${' '.repeat(widths.reduce((sum, width) => sum + width, 0))}`;
  const pad = (cell: string, column: number): string =>
    column === last ? cell.replaceAll('\n', indent) : cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
  print(cells.map((row) => row.map(pad).join('').trimEnd()).join('\n'));
}

export interface JsonOption {
  readonly json?: boolean;
}
