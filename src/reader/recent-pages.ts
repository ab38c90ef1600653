import type { PackedPage } from './packed-page.js';

const MAX_BYTES = 4 * 1024 * 1024;

/** The pages read last. An agent asks for an outline, then a section, then a query, and all can share one page. */
export class RecentPages {
  readonly #pages = new Map<string, PackedPage>();
  #bytes = 0;

  get(key: string): PackedPage | undefined {
    return this.#pages.get(key);
  }

  /** Adds the page, or marks it as just used. */
  keep(key: string, packed: PackedPage): void {
    this.#drop(key);
    if (packed.bytes.length > MAX_BYTES) return;
    this.#pages.set(key, packed);
    this.#bytes += packed.bytes.length;
    for (const oldest of this.#pages.keys()) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#drop(oldest);
    }
  }

  #drop(key: string): void {
    this.#bytes -= this.#pages.get(key)?.bytes.length ?? 0;
    this.#pages.delete(key);
  }
}
