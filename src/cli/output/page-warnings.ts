import type { Terminal } from './terminal.js';

const MAX_REPEATS = 3;
/** Warnings that quote a URL are all different, and a crawl's memory must not grow with them. */
const MAX_COUNTED = 1000;

/** Prints the warnings of many pages, without letting one that most of a site earns bury the errors. */
export class PageWarnings {
  readonly #counts = new Map<string, number>();

  constructor(private readonly terminal: Terminal) {}

  add(warnings: readonly string[], url: string): void {
    for (const warning of warnings) {
      const count = (this.#counts.get(warning) ?? 0) + 1;
      if (count > 1 || this.#counts.size < MAX_COUNTED) this.#counts.set(warning, count);
      if (count <= MAX_REPEATS) this.terminal.warn([warning], url);
    }
  }

  /** Says how many were held back. */
  end(): void {
    for (const [warning, count] of this.#counts) {
      const more = count - MAX_REPEATS;
      if (more > 0) this.terminal.warn([warning], `${more} more ${more === 1 ? 'page' : 'pages'}`);
    }
  }
}
