import type { Clock, Undo } from '../core/clock.ts';
import { ARMING_MS, HOLD_MS } from '../core/contract.ts';
import { type Behaviour, decides, type Intent } from './behaviour.ts';
import { draw } from './image/draw.ts';

/** Elgato asks for ten updates a second at most. */
export const PAINT_MS = 100;

export interface ControlParts {
  readonly clock: Clock;
  readonly isDial: boolean;
  /** What the key would be if it were painted now. */
  readonly behave: () => Behaviour;
  readonly paint: (image: string) => void;
  readonly perform: (intent: Intent) => void;
  readonly refuse: (reason: string, intent?: Intent) => void;
}

/** A press that may yet become a hold. */
interface Undecided {
  readonly shown: Behaviour;
  readonly since: number;
  readonly stopTimer: Undo;
}

/** The answers that a face stands for. Arming starts again when these change, and only then. */
const stakesOf = ({ press, hold }: Behaviour): string => JSON.stringify([press, hold].filter(decides));

/**
 * One visible key or dial. A press acts on what was last painted, never on newer state that the person cannot have
 * seen, and the key keeps that face until the press is decided.
 */
export class Control {
  readonly #parts: ControlParts;
  #shown: Behaviour | undefined;
  #picture = '';
  #isStale = false;
  #isArmed = false;
  #isDown = false;
  #undecided: Undecided | undefined;
  #stopArming: Undo | undefined;
  #stopResting: Undo | undefined;

  constructor(parts: ControlParts) {
    this.#parts = parts;
  }

  /** Paints the key if it has changed: at once, or as soon as it may. */
  refresh(): void {
    this.#isStale = this.#stopResting !== undefined;
    if (this.#isStale) return;
    const { clock, behave, paint, isDial } = this.#parts;
    const undecided = this.#undecided;
    const next = undecided?.shown ?? behave();
    if (!this.#shown || stakesOf(next) !== stakesOf(this.#shown)) this.#rearm();
    this.#shown = next;

    const held = undecided ? Math.min(1, (clock.now() - undecided.since) / HOLD_MS) : 0;
    const picture = JSON.stringify([next.face, held]);
    const isChanged = picture !== this.#picture;
    this.#picture = picture;
    if (isChanged) paint(draw(next.face, isDial, held));
    if (!isChanged && !undecided) return;
    this.#stopResting = clock.after(PAINT_MS, () => {
      this.#stopResting = undefined;
      if (this.#isStale || this.#undecided) this.refresh();
    });
  }

  down(): void {
    if (this.#isDown) return;
    this.#isDown = true;
    const { clock, refuse } = this.#parts;
    const shown = this.#shown;
    const intent = shown?.press ?? shown?.hold;
    if (!shown || !intent) return refuse('the key has nothing to do');
    if (decides(intent) && !this.#isArmed) return refuse('not armed yet', intent);
    const { hold } = shown;
    if (!hold) return this.#act(intent);
    const stopTimer = clock.after(HOLD_MS, () => this.#act(hold));
    this.#undecided = { shown, since: clock.now(), stopTimer };
    this.refresh();
  }

  up(): void {
    const shown = this.#undecided?.shown;
    this.letGo();
    if (!shown) return;
    if (shown.press) return this.#act(shown.press);
    this.#parts.refuse('released before the hold was over', shown.hold);
    this.refresh();
  }

  /** Turns add up faster than they can be painted, and decide nothing, so they act on the newest state. */
  turn(ticks: number): void {
    // The hand has left the choice on show, though the strip may not say so yet.
    this.#forgetPress();
    this.#rearm();
    const intent = this.#parts.behave().turn?.(ticks);
    if (intent) this.#parts.perform(intent);
  }

  touch(): void {
    const intent = this.#shown?.touch;
    if (intent) this.#parts.perform(intent);
    else this.#parts.refuse('the strip has nothing to do');
  }

  /** Ends a press without acting on it. */
  letGo(): void {
    this.#isDown = false;
    this.#forgetPress();
  }

  /** For a key that has left the screen, or may have: it is painted and armed afresh. */
  reset(): void {
    this.letGo();
    this.#stopArming?.();
    this.#stopResting?.();
    this.#stopResting = undefined;
    this.#shown = undefined;
    this.#picture = '';
  }

  #act(intent: Intent): void {
    this.#forgetPress();
    // The hub takes a moment to reply, and a bounce must not count twice meanwhile.
    if (decides(intent)) this.#rearm();
    this.#parts.perform(intent);
    this.refresh();
  }

  #forgetPress(): void {
    if (!this.#undecided) return;
    this.#undecided.stopTimer();
    this.#undecided = undefined;
    this.#isStale = true;
  }

  #rearm(): void {
    this.#isArmed = false;
    this.#stopArming?.();
    this.#stopArming = this.#parts.clock.after(ARMING_MS, () => (this.#isArmed = true));
  }
}
