import { useView } from './view.ts';

declare global {
  interface Window {
    /** Only the desktop app has it. */
    readonly gc?: () => void;
  }
}

const AT_REST_MS = 1500;

/** A card leaves megabytes of garbage that an idle page has no cause to collect, and the island is open all day. */
export function tidyAtRest(): void {
  let timer: number | undefined;
  useView.subscribe(({ panel }, before) => {
    if (panel === before.panel) return;
    clearTimeout(timer);
    if (panel === 'pill') timer = setTimeout(() => window.gc?.(), AT_REST_MS);
  });
}
