import type { Page, Request } from 'playwright-core';

/** How often one kind of request counts as loading, until the page gains content. Beyond that it is a poll. */
const COUNTED_REPEATS = 3;

/** These stay open, or bring nothing to read. */
const UNAWAITED_TYPES = new Set(['eventsource', 'media', 'ping']);

/** Knows whether a page is waiting for the network, and tells polling from loading. */
export class RequestsWatch {
  /** When a request that counts last began or ended, on the clock of `performance.now`. */
  lastActiveAt = 0;
  /** The same for any request, polls too. */
  lastPolledAt = 0;
  readonly #awaited = new Set<object>();
  readonly #navigations = new Set<Request>();
  readonly #repeats = new Map<string, number>();

  constructor(page: Page) {
    page.on('request', (request) => {
      if (request.isNavigationRequest()) this.#navigations.add(request);
      const type = request.resourceType();

      // Numbers in a URL are often only there to defeat caches.
      const counts = !UNAWAITED_TYPES.has(type) && this.#counts(request.url().replace(/[\d.]{6,}/g, ''));
      if (counts) this.#begin(request);
    });
    const end = (request: Request): void => {
      this.#navigations.delete(request);
      this.#end(request);
    };
    page.on('requestfinished', end).on('requestfailed', end);
    page.on('websocket', (socket) => {
      if (this.#counts(socket.url())) this.#begin(socket);
      socket.on('framereceived', () => this.#end(socket)).on('close', () => this.#end(socket));
    });
  }

  get isLoading(): boolean {
    return this.#awaited.size > 0;
  }

  /** Documents wait for their host's turn, so they may take long through no fault of the page. */
  get isNavigating(): boolean {
    return this.#navigations.size > 0;
  }

  /** Requests that repeat are bringing content after all. */
  forgetRepeats(): void {
    this.#repeats.clear();
  }

  /** Stops waiting for what is under way. */
  giveUp(): void {
    this.#awaited.clear();
    this.#navigations.clear();
  }

  #counts(kind: string): boolean {
    const repeats = (this.#repeats.get(kind) ?? 0) + 1;
    this.#repeats.set(kind, repeats);
    this.lastPolledAt = performance.now();
    return repeats <= COUNTED_REPEATS;
  }

  #begin(request: object): void {
    this.#awaited.add(request);
    this.lastActiveAt = performance.now();
  }

  #end(request: object): void {
    this.lastPolledAt = performance.now();
    if (this.#awaited.delete(request)) this.lastActiveAt = this.lastPolledAt;
  }
}
