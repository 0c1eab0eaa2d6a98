export type Undo = () => void;

export interface Clock {
  now(): number;
  after(milliseconds: number, run: () => void): Undo;
}

export const DAY_MS = 86_400_000;
