/** Watches a page from inside for the frame that paints a word. It asks for no frame until the word is there. */
import type { Page } from 'playwright';

/** In milliseconds. */
export interface Frames {
  /** The end of the first frame that holds the word. */
  readonly painted: number;
  /** The end of the first in which an opening animation has begun to uncover it. */
  readonly uncovered: number;
}

export interface Sought {
  readonly selector: string;
  readonly word: string;
}

/** Runs in the page. The promise is wrapped so that it is not awaited on the way out. */
function watch({ selector, word }: Sought): { frames: Promise<Frames> } {
  const holder = (): Element | undefined => {
    const element = document.querySelector(selector);
    return element?.textContent.includes(word) ? element : undefined;
  };
  const isUncovered = (element: Element): boolean =>
    element.checkVisibility({ checkOpacity: true }) &&
    element.getBoundingClientRect().top < (element.closest('.island')?.getBoundingClientRect().bottom ?? innerHeight);

  const frames = new Promise<Frames>((resolve, reject) => {
    let painted: number | undefined;
    function onFrame(): void {
      const element = holder();
      const isLast = element && isUncovered(element);
      if (!isLast) requestAnimationFrame(onFrame);
      // A message sent from a frame's callback arrives once that frame has been laid out and painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        painted ??= Date.now();
        if (isLast) resolve({ painted, uncovered: Date.now() });
        port1.close();
      };
      port2.postMessage(undefined);
    }
    const observer = new MutationObserver(() => {
      if (!holder()) return;
      observer.disconnect();
      requestAnimationFrame(onFrame);
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    setTimeout(() => reject(new Error(`"${word}" was not painted in ${selector}.`)), 30_000);
  });
  return { frames };
}

/** From the call of `cause`. The wall clock is the one that both processes share. */
export async function timeToPaint(page: Page, sought: Sought, cause: () => unknown): Promise<Frames> {
  const watching = await page.evaluateHandle(watch, sought);
  const seen = watching.evaluate(({ frames }) => frames);
  await page.evaluate(() => {}); // the debugger's own work is over before the clock starts
  const began = Date.now();
  const [{ painted, uncovered }] = await Promise.all([seen, cause()]);
  return { painted: painted - began, uncovered: uncovered - began };
}

/** Where a card shows what is asked, which comes after its heading. */
export const CARD_BODY = '.card .viewport';
