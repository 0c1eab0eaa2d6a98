import { createRoot } from 'react-dom/client';
import { waitingCount } from '../core/attention.ts';
import { desktop, role } from './desktop.ts';
import { followHub } from './follow-hub.ts';
import { linkToHub, useHub } from './hub.ts';
import { Stage } from './island/island.tsx';
import { listenForKeys } from './keyboard.ts';
import { LazySettings } from './settings/lazy-settings.tsx';
import { tidyAtRest } from './tidy-at-rest.ts';
import './styles/base.css';
import './styles/island.css';
import './styles/card.css';
import './styles/code.css';
import './styles/markdown.css';
import './styles/sessions.css';
import { open, useView } from './view.ts';

document.documentElement.dataset.role = role;
if (role !== 'settings') {
  desktop?.on.notch((notch) => useView.setState({ notch }));
  desktop?.on.openSetup(() => open('setup'));
  listenForKeys();
  followHub();
  tidyAtRest();
}
if (role === 'browser') {
  useHub.subscribe((state) => {
    const waiting = waitingCount(state);
    document.title = waiting > 0 ? `(${waiting}) Cay` : 'Cay';
  });
}
linkToHub();

const root = document.getElementById('root');
if (root) createRoot(root).render(role === 'settings' ? <LazySettings /> : <Stage />);
