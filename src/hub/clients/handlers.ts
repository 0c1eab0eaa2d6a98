import type { Store } from '../../core/store.ts';
import type { LiveConnections } from '../connect/live-connections.ts';
import { sendTestCard } from '../connect/test-card.ts';
import type { CommandHandlers } from './peer.ts';

export interface HandlerParts {
  readonly store: Store;
  readonly connections: LiveConnections;
  readonly link: () => string;
  readonly showDesktop: (() => void) | undefined;
}

export function commandHandlers({ store, connections, link, showDesktop }: HandlerParts): CommandHandlers {
  return {
    answer: ({ id, answer }, { surface }) => store.answer(id, answer, surface),
    select: ({ id }) => store.select(id),
    find: ({ prefix }) => store.find(prefix),
    body: ({ id }) => store.body(id),
    presence: ({ canAnswer }, caller) => store.setSurface(caller, canAnswer),
    previewConnect: () => connections.preview(),
    async connect({ settingsPath, relayed }, { surface }) {
      const result = await connections.connect(settingsPath, relayed);
      if (surface !== 'cli') void sendTestCard(result.settingsPath, store);
      return result;
    },
    disconnect: ({ settingsPath, only = false }) => connections.disconnect(settingsPath, only),
    show() {
      showDesktop?.();
      return { isShown: showDesktop !== undefined, link: link() };
    },
  };
}
