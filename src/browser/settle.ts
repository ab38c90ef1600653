import { setTimeout as sleep } from 'node:timers/promises';
import { ReadError } from '../errors.js';
import { LOADING_NOTICE } from '../extract/shell.js';
import { type PageState, probePage } from './page-probe.js';
import type { RequestsWatch } from './requests-watch.js';
import { inPage, type Tab } from './tab.js';
import { within } from './waiting.js';

export interface Settled {
  /** Why the wait ended: nothing was going on, time was up, or time was up with a script that never yields. */
  end: 'quiet' | 'busy' | 'stuck';
  /** Of text on the page, as `PageState` counts them. */
  letters: number;
}

const LOOK_EVERY_MS = 40;

/** For how long nothing may happen, and the longest timer that is waited for. */
const PATIENCE = {
  content: { quietMs: 200, timerMs: 3000 },
  placeholder: { quietMs: 2000, timerMs: 15_000 },
};

/** How long a page that shows content may go on loading or growing. */
const CONTENT_LIMIT_MS = 5000;

/** A page that answers no probe for this long is stuck, not slow. */
const STUCK_AFTER_MS = 1000;

/** Amounts of letters: a page with next to nothing; one that may be no more than a frame round a notice; news. */
const BLANK = 20;
const FRAME_ONLY = 2000;
const GROWTH = 8;

const MAX_NODES = 500_000;
const MAX_LETTERS = 20_000_000;

/** Waits until the page has what it is going to show, and at the longest until `endAt` (of `performance.now`). */
export async function settle(tab: Tab, requests: RequestsWatch, endAt: number, signal: AbortSignal): Promise<Settled> {
  let state: PageState | undefined;
  let grown: PageState | undefined;
  let activeAt = performance.now();
  let contentAt = activeAt;

  for (; ; await sleep(LOOK_EVERY_MS, undefined, { signal })) {
    const lookedAt = performance.now();
    const probe = inPage(tab, probePage, LOADING_NOTICE.source, state === grown).then((answer) => ({ answer }));
    const reply = await within(Math.max(endAt - lookedAt, STUCK_AFTER_MS), probe);
    if (!reply) return { end: 'stuck', letters: state?.letters ?? 0 };
    state = reply.answer;
    const now = performance.now();

    if (state) {
      refuseHuge(state);
      if (grown?.documentId !== state.documentId) contentAt = now;
      if (grown?.documentId !== state.documentId || state.letters >= grown.letters + GROWTH) {
        grown = state;
        activeAt = now;
        requests.forgetRepeats();
      }
      const placeholder = state.letters < BLANK || (state.showsLoading && state.letters < FRAME_ONLY);
      const { quietMs, timerMs } = placeholder ? PATIENCE.placeholder : PATIENCE.content;
      const timed = state.newTimerMs !== null && state.newTimerMs <= timerMs;
      if (!state.parsed || timed || requests.isLoading || requests.isNavigating) activeAt = now;
      if (placeholder || requests.isNavigating || !state.parsed) contentAt = now;
      activeAt = Math.max(activeAt, placeholder ? requests.lastPolledAt : requests.lastActiveAt);
      // Measured to the start of the probe, so that a page is never called quiet for the time that it did not answer.
      if (lookedAt - activeAt >= quietMs) return { end: 'quiet', letters: state.letters };
    }
    if (now >= endAt || now - contentAt >= CONTENT_LIMIT_MS) return { end: 'busy', letters: state?.letters ?? 0 };
  }
}

/** Ends the script that is running and lets no other start, so that the page can be read as it stands. */
export async function stopScripts({ cdp }: Tab): Promise<void> {
  await Promise.all([
    cdp.send('Emulation.setScriptExecutionDisabled', { value: true }),
    cdp.send('Runtime.terminateExecution'),
  ]);
}

function refuseHuge({ nodes, letters }: PageState): void {
  if (nodes <= MAX_NODES && letters <= MAX_LETTERS) return;
  const message = `The rendered page has more than ${MAX_NODES} nodes or ${MAX_LETTERS} characters.`;
  throw new ReadError('limit_exceeded', message, { hint: 'Read it with render set to never.' });
}
