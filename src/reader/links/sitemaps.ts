import { ReadError } from '../../errors.js';
import type { GetOptions, Web } from '../../net/web.js';
import type { Scope } from './scope.js';
import { sitemapEntries } from './sitemap-file.js';
import type { Link } from './types.js';
import { cleanUrl } from './url-forms.js';

export interface SitemapOptions extends GetOptions {
  maxFiles: number;
  warn: (message: string) => void;
}

/** Some of the pages that a sitemap lists. */
export interface SitemapBatch {
  links: Link[];
  /** How many files have been asked for so far. */
  files: number;
}

/** One reading of a site's sitemaps, in which no file is read twice, whatever names it. */
export class Sitemaps {
  readonly #web: Web;
  readonly #scope: Scope;
  readonly #options: SitemapOptions;
  readonly #asked = new Set<string>();

  constructor(web: Web, scope: Scope, options: SitemapOptions) {
    this.#web = web;
    this.#scope = scope;
    this.#options = options;
  }

  /** The sitemaps named in robots.txt; failing those, the ones at the usual places. Gives pages in scope only. */
  async *discover(): AsyncGenerator<SitemapBatch> {
    const { root } = this.#scope;
    const places = [
      { files: await this.#web.sitemaps(root.href, this.#options.signal), guessed: false },
      { files: [`${root.origin}/sitemap.xml`], guessed: true },
      { files: [`${root.href}sitemap.xml`], guessed: true },
    ];
    for (const { files, guessed } of places) {
      let found = false;
      for await (const batch of this.read(files, guessed)) {
        const links = batch.links.filter(({ url }) => this.#scope.contains(new URL(url)));
        found ||= links.length > 0;
        if (links.length > 0) yield { ...batch, links };
      }
      if (found) return;
    }
  }

  /** These files and all that they name. The failure of a `guessed` file is no news. */
  async *read(files: string[], guessed = false): AsyncGenerator<SitemapBatch> {
    const { maxFiles, warn, signal } = this.#options;
    let waiting = this.#likeliestFirst(files);
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      if (this.#asked.has(file)) continue;
      if (this.#asked.size >= maxFiles) {
        warn(`Only the first ${maxFiles} sitemap files were read. The next is ${file}.`);
        return;
      }
      const named: string[] = [];
      try {
        yield* this.#readFile(file, named);
      } catch (thrown) {
        const error = ReadError.from(thrown);
        if (signal?.aborted) throw error;
        const absent = guessed && files.includes(file) && error.code !== 'body_too_large';
        if (!absent) warn(`The sitemap ${file} was not read to its end. ${error.message}`);
      }
      waiting = this.#likeliestFirst([...waiting, ...named]).slice(0, maxFiles);
    }
  }

  async *#readFile(file: string, named: string[]): AsyncGenerator<SitemapBatch> {
    this.#asked.add(file);
    const { signal, refresh, onProgress } = this.#options;
    onProgress?.(`Reading ${file}`);
    const fetched = await this.#web.get(file, { signal, refresh, onProgress });
    for await (const entries of sitemapEntries(fetched.body)) {
      signal?.throwIfAborted();
      const links: Link[] = [];
      for (const { url: written, isSitemap, title, date } of entries) {
        const url = cleanUrl(written, fetched.url)?.href;
        if (url && isSitemap) named.push(url);
        else if (url) links.push({ url, title, date });
      }
      yield { links, files: this.#asked.size };
    }
  }

  /** Where there are more files than can be read, `sitemap-docs.xml` must not be among those left for `/docs/`. */
  #likeliestFirst(files: string[]): string[] {
    const folders = this.#scope.root.pathname.toLowerCase().split('/').filter(Boolean);
    return [...new Set(files)]
      .filter((file) => !this.#asked.has(file))
      .map((file) => {
        const path = URL.parse(file)?.pathname.toLowerCase() ?? '';
        return { file, shared: folders.filter((folder) => path.includes(folder)).length };
      })
      .sort((a, b) => b.shared - a.shared)
      .map(({ file }) => file);
  }
}
