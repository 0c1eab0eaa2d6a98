import { currentRequest } from '../core/attention.ts';
import type { Client } from '../core/client.ts';
import type { Clock, Undo } from '../core/clock.ts';
import type { Command } from '../core/commands.ts';
import { clip, errorMessage } from '../core/text.ts';
import { ACTIONS, type Action } from './actions.ts';
import { type Behaviour, type Intent, type Memory, unlit } from './behaviour.ts';
import { Control } from './control.ts';
import { type Seats, seat } from './seats.ts';

/** Turning a page takes every key away before the next ones come, which must not release a held request. */
export const ABSENCE_MS = 500;
export const CAY_IS_OFF = 'Cay is off';

/** A key or dial as the host presents it. */
export interface Placed {
  readonly id: string;
  readonly action: Action;
  readonly device: string;
  /** Absent inside a multi-action. */
  readonly position?: { readonly row: number; readonly column: number };
  paint(image: string): void;
  showAccepted(): void;
  showRefused(): void;
}

interface Entry extends Placed {
  readonly control: Control;
}

const inReadingOrder = ({ position: a }: Placed, { position: b }: Placed): number =>
  a && b ? a.row - b.row || a.column - b.column : 0;

/** Every key on every device, bound to the hub. It knows nothing of Elgato's SDK. */
export class Deck {
  readonly #clock: Clock;
  readonly #entries = new Map<string, Entry>();
  readonly #unplugged = new Set<string>();
  /** The visible keys, each with its slot. */
  #slots = new Map<Entry, number>();
  #seats: Seats = [];
  /** The most Session keys that a page has had, so that turning to a page with fewer moves no session. */
  #seatCount = 0;
  #memory: Memory = { usageTurns: 0 };
  #client: Client | undefined;
  #trouble = CAY_IS_OFF;
  #isPresent = false;
  #stopLeaving: Undo | undefined;
  #unsubscribe: Undo | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Takes a connected client, or a few words on why there is none. No press outlives a connection. */
  link(link: Client | string): void {
    this.#unsubscribe?.();
    this.#client = typeof link === 'string' ? undefined : link;
    if (typeof link === 'string') this.#trouble = link;
    this.#unsubscribe = this.#client?.subscribe(() => this.#refresh());
    for (const { control } of this.#entries.values()) control.letGo();
    this.#tell({ type: 'presence', canAnswer: this.#isPresent });
    this.#refresh();
  }

  appear(placed: Placed): void {
    this.control(placed.id)?.reset();
    const entry: Entry = {
      ...placed,
      control: new Control({
        clock: this.#clock,
        isDial: placed.action.isDial ?? false,
        behave: () => this.#behave(entry),
        paint: (image) => placed.paint(image),
        perform: (intent) => void this.#perform(placed, intent),
        refuse: (reason, intent) => this.#refuse(placed, placed.position ? reason : 'in a multi-action', intent),
      }),
    };
    this.#entries.set(placed.id, entry);
    // OpenDeck announces a device only once, perhaps before the plugin started, so a key is proof of one.
    if (placed.position) this.#unplugged.delete(placed.device);
    this.#arrange();
  }

  disappear(id: string): void {
    this.control(id)?.reset();
    this.#entries.delete(id);
    this.#arrange();
  }

  setPlugged(device: string, isPlugged: boolean): void {
    if (isPlugged) this.#unplugged.delete(device);
    else this.#unplugged.add(device);
    for (const entry of this.#entries.values()) if (entry.device === device) entry.control.reset();
    this.#arrange();
  }

  /** After sleep a key's release may have been missed, and its picture lost. */
  wake(): void {
    for (const { control } of this.#entries.values()) control.reset();
    this.#refresh();
  }

  control(id: string): Control | undefined {
    return this.#entries.get(id)?.control;
  }

  /** Numbers the visible keys. The others are never painted, and so can do nothing. */
  #arrange(): void {
    const visible = [...this.#entries.values()].filter(
      ({ position, device }) => position && !this.#unplugged.has(device),
    );
    const counts = new Map<string, number>();
    this.#slots = new Map();
    for (const entry of visible.sort(inReadingOrder)) {
      const group = `${entry.action.name} ${entry.device}`;
      const slot = counts.get(group) ?? 0;
      counts.set(group, slot + 1);
      this.#slots.set(entry, slot);
      if (entry.action === ACTIONS.session) this.#seatCount = Math.max(this.#seatCount, slot + 1);
    }
    this.#setPresence(visible.some(({ action }) => action.canAnswer));
    this.#refresh();
  }

  #setPresence(canAnswer: boolean): void {
    const announce = (): void => {
      this.#stopLeaving?.();
      this.#stopLeaving = undefined;
      if (this.#isPresent !== canAnswer) this.#tell({ type: 'presence', canAnswer });
      this.#isPresent = canAnswer;
    };
    if (canAnswer) announce();
    else this.#stopLeaving ??= this.#clock.after(ABSENCE_MS, announce);
  }

  #refresh(): void {
    if (this.#client?.status.type === 'online') this.#seats = seat(this.#seats, this.#client.state, this.#seatCount);
    for (const { control } of this.#slots.keys()) control.refresh();
  }

  #behave(entry: Entry): Behaviour {
    const { name, key } = entry.action;
    const slot = this.#slots.get(entry);
    if (slot === undefined) return unlit(name);
    if (this.#client?.status.type !== 'online') return unlit(name, this.#trouble);
    const { state } = this.#client;
    if (state.isLocked) return unlit(name, 'locked');
    const request = currentRequest(state);
    return key({ state, request, slot, seats: this.#seats, memory: this.#memory, now: this.#clock.now() });
  }

  async #perform(placed: Placed, intent: Intent): Promise<void> {
    const client = this.#client;
    if (!client) return this.#refuse(placed, CAY_IS_OFF, intent);
    if (client.state.isLocked) return this.#refuse(placed, 'the screen is locked', intent);
    try {
      for (const command of intent.commands) await client.call(command);
    } catch (error) {
      return this.#refuse(placed, errorMessage(error), intent);
    }
    this.#memory = { ...this.#memory, ...intent.remember };
    this.#refresh();
    if (!intent.isBrowsing) placed.showAccepted();
    this.#note(placed, intent, 'accepted');
  }

  #refuse(placed: Placed, reason: string, intent: Intent | undefined): void {
    placed.showRefused();
    this.#note(placed, intent, `refused: ${reason}`);
  }

  #note({ action }: Placed, intent: Intent | undefined, outcome: string): void {
    const id = intent ? intent.requestId : (this.#client?.state.currentId ?? undefined);
    const text = `${action.name} pressed${intent ? ` (${intent.name})` : ''}, ${outcome}`;
    this.#tell({ type: 'note', id, text: clip(text, 300) });
  }

  /** These can fail only with the connection, and the next one starts with the presence again. */
  #tell(command: Command): void {
    this.#client?.call(command).catch(() => {});
  }
}
