/** What a key shows, as data. */
import type { Passage } from './text.ts';

export interface Colours {
  readonly ground: string;
  readonly ink: string;
  readonly dim: string;
  /** Frames the key, and fills it during a hold. */
  readonly alarm?: string;
}

const onBlack = (ink: string, dim = ink): Colours => ({ ground: '#000000', ink, dim });

/** The island's colours. Six hex digits only: Qt paints other notations black. */
export const TONES = {
  unlit: onBlack('#5b5b63', '#8b8b94'),
  plain: onBlack('#f4f4f5', '#a1a1aa'),
  attention: onBlack('#ffb224', '#a1a1aa'),
  idle: onBlack('#a1a1aa'),
  working: onBlack('#5aa9ff'),
  done: onBlack('#3dd68c'),
  failed: onBlack('#ff6369'),
  waiting: { ground: '#ffb224', ink: '#000000', dim: '#000000' },
  allow: { ground: '#18794e', ink: '#ffffff', dim: '#ffffff' },
  deny: { ground: '#aa2429', ink: '#ffffff', dim: '#ffd1d3' },
  risky: { ground: '#611417', ink: '#ffffff', dim: '#ffffff', alarm: '#dc2f36' },
  raised: { ground: '#2e2e35', ink: '#ffffff', dim: '#d4d4d8' },
  picked: { ground: '#f4f4f5', ink: '#000000', dim: '#3f3f46' },
  quiet: { ground: '#4f46b8', ink: '#ffffff', dim: '#e0defc' },
} as const satisfies Record<string, Colours>;

export type Tone = keyof typeof TONES;

/** Centred words. */
export interface Label {
  readonly layout: 'label';
  readonly tone: Tone;
  readonly title: string;
  readonly detail?: string | Passage;
  /** One small line under the rest. */
  readonly note?: string;
  /** A bar, from 0 to 1. */
  readonly meter?: number;
  /** Has a bar under it: the session whose request is on show. */
  readonly isMarked?: boolean;
}

/** A request. */
export interface Card {
  readonly layout: 'card';
  readonly tone: Tone;
  readonly heading: string;
  readonly body: Passage;
  readonly caption: string;
  readonly counter?: string;
  /** What pressing the dial would choose. */
  readonly button?: {
    readonly tone: Tone;
    readonly text: string;
    readonly hasEarlier: boolean;
    readonly hasLater: boolean;
  };
}

export type Face = Label | Card;
