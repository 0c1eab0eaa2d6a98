/** The plugin's entry, and the only file that touches Elgato's SDK, which sets itself up on import. */

import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import streamDeck, { type WillAppearEvent } from '@elgato/streamdeck';
import { findHome } from '../link/address.ts';
import { systemClock } from '../link/system-clock.ts';
import { findAction, STRIP_ITEM } from './actions.ts';
import { Deck } from './deck.ts';
import { stayLinked } from './stay-linked.ts';

const { actions, devices, system, logger } = streamDeck;

const logFault = (error: unknown): void => void logger.error('Unexpected fault', error);
// The SDK survives only the first. A fault can at worst lose a press, never make one.
process.on('uncaughtException', logFault);

const deck = new Deck(systemClock);

function appear({ action: control }: WillAppearEvent): void {
  const action = findAction(control.manifestId);
  if (!action) return;
  deck.appear({
    id: control.id,
    action,
    device: control.device.id,
    position: control.coordinates,
    paint(image) {
      // Each in the form that Elgato documents for it.
      if (control.isKey()) void control.setImage(`data:image/svg+xml,${encodeURIComponent(image)}`);
      else
        void control.setFeedback({
          [STRIP_ITEM]: `data:image/svg+xml;base64,${Buffer.from(image).toString('base64')}`,
        });
    },
    showAccepted: () => void (control.isKey() && control.showOk()),
    showRefused: () => void control.showAlert(),
  });
}

actions.onWillAppear(appear);
actions.onWillDisappear(({ action }) => deck.disappear(action.id));
actions.onKeyDown(({ action }) => deck.control(action.id)?.down());
actions.onKeyUp(({ action }) => deck.control(action.id)?.up());
actions.onDialDown(({ action }) => deck.control(action.id)?.down());
actions.onDialUp(({ action }) => deck.control(action.id)?.up());
actions.onDialRotate(({ action, payload }) => deck.control(action.id)?.turn(payload.ticks));
actions.onTouchTap(({ action }) => deck.control(action.id)?.touch());
devices.onDeviceDidConnect(({ device }) => deck.setPlugged(device.id, true));
devices.onDeviceDidDisconnect(({ device }) => deck.setPlugged(device.id, false));
system.onSystemDidWakeUp(() => deck.wake());

// The SDK neither reports that its host has gone nor gives out its socket, which is the first that this process opens.
// Left running, the plugin would go on telling the hub that a person can answer.
subscribe('net.client.socket', function exitWithHost(message) {
  unsubscribe('net.client.socket', exitWithHost);
  (message as { socket: Socket }).socket.once('close', () => process.exit());
});

void streamDeck.connect().then(() => stayLinked(findHome(process.env), deck, (message) => logger.warn(message)));
