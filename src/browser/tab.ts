import type { Browser, BrowserContext, CDPSession, Page } from 'playwright-core';
import { PROXY_BYPASS } from './flags.js';

export const WINDOW = { width: 1280, height: 880 };

export interface Tab {
  page: Page;
  cdp: CDPSession;
}

/** A private session, whose cookies, storage and cache last for one visit. */
export function openContext(browser: Browser, proxyUrl: string, userAgent: string): Promise<BrowserContext> {
  return browser.newContext({
    proxy: { server: proxyUrl, bypass: PROXY_BYPASS },
    userAgent,
    // The size is set on the session that takes screenshots, since a screenshot undoes what other sessions have set.
    viewport: null,
    acceptDownloads: false,
    serviceWorkers: 'block',
    reducedMotion: 'reduce',
  });
}

export async function openTab(context: BrowserContext, width: number): Promise<Tab> {
  // Dialogs need no handler: Playwright dismisses them.
  const page = await context.newPage();
  const tab = { page, cdp: await context.newCDPSession(page) };
  await resize(tab, width, WINDOW.height);
  return tab;
}

export async function resize({ cdp }: Tab, width: number, height: number): Promise<void> {
  await cdp.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
}

/**
 * Source text that calls a function in the page. The function can use nothing from its module, and its arguments must
 * be JSON. `__name` stands in for the helper that compilers add when they keep the names of functions.
 */
export function callSource<Arguments extends unknown[]>(
  run: (...args: Arguments) => unknown,
  ...args: Arguments
): string {
  return `((__name) => (${run})(...${JSON.stringify(args)}))((value) => value)`;
}

/** The result is undefined if the page left or broke meanwhile. It is the page's word: use it only as advice. */
export async function inPage<Arguments extends unknown[], Result>(
  { cdp }: Tab,
  run: (...args: Arguments) => Result,
  ...args: Arguments
): Promise<Awaited<Result> | undefined> {
  const call = { expression: callSource(run, ...args), awaitPromise: true, returnByValue: true };
  const answer = await cdp.send('Runtime.evaluate', call).catch(() => undefined);
  return answer?.exceptionDetails ? undefined : answer?.result.value;
}
