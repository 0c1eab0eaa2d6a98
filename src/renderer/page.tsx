import { createRoot } from 'react-dom/client';
import { desktop } from './desktop.ts';
import { linkToHub, useHub } from './hub.ts';
import { Island } from './island/island.tsx';
import './styles/base.css';
import './styles/island.css';
import './styles/card.css';
import { expand, followHub, open, useView } from './view.ts';

document.documentElement.dataset.host = desktop ? 'desktop' : 'browser';
desktop?.on.notch((notch) => useView.setState({ notch }));
desktop?.on.open((panel) => (panel === 'setup' ? open(panel) : expand()));
useHub.subscribe(({ requests }) => (document.title = requests.length > 0 ? `(${requests.length}) Cay` : 'Cay'));
followHub();
linkToHub();

const root = document.getElementById('root');
if (root) createRoot(root).render(<Island />);
