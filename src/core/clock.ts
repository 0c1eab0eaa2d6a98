export type Undo = () => void;

export interface Clock {
  now(): number;
  after(milliseconds: number, run: () => void): Undo;
}
