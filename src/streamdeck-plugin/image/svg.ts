/**
 * The little of SVG that Qt, and so Elgato's app, draws correctly: one `text` a line with its own y, one font name,
 * and no clipping. A raw ampersand or a control character would blank the whole key.
 */
import type { Type } from './text.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

export type Anchor = 'start' | 'middle' | 'end';

const round = (value: number): number => Math.round(value * 10) / 10;

const escapeText = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export const rect = ({ x, y, width, height }: Box, fill: string, radius = 0, opacity = 1): string =>
  `<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" rx="${radius}" fill="${fill}" fill-opacity="${opacity}"/>`;

/** Takes a line from `wrap`. The fonts are on every Mac and Windows PC, and have same-width stand-ins on Linux. */
export function text(line: string, x: number, y: number, type: Type, fill: string, anchor: Anchor): string {
  const font = `font-family="${type.isMono ? 'Courier New' : 'Arial'}" font-size="${type.size}" font-weight="${type.isBold ? 'bold' : 'normal'}"`;
  return `<text x="${round(x)}" y="${round(y)}" ${font} fill="${fill}" text-anchor="${anchor}" xml:space="preserve">${escapeText(line)}</text>`;
}

export const svg = ({ width, height }: Size, parts: readonly string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${parts.join('')}</svg>`;
