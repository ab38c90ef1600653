export interface GetOptions {
  signal?: AbortSignal;
  /** Revalidate even a fresh copy. */
  refresh?: boolean;
  /** Ask for `text/markdown` beside HTML. */
  acceptMarkdown?: boolean;
  /** Told what the request is waiting for. */
  onProgress?: (message: string) => void;
}

/** A successful response, from the network or the cache. */
export interface Fetched {
  /** After redirects, without a fragment. */
  url: string;
  status: number;
  /** Names in lower case. */
  headers: Record<string, string>;
  /** Decompressed. */
  body: Uint8Array;
  /** When the site last sent or confirmed this body, in milliseconds since the epoch. */
  fetchedAt: number;
  source: 'network' | 'cache' | 'revalidated' | 'stale';
  /** The cache entry, to which whatever is derived from the body belongs; null when nothing may be stored. */
  cacheKey: string | null;
  /** A digest of the body. */
  bodyHash: string;
  warnings: string[];
}

/** Polite HTTP: cache, robots.txt, host turns, the address guard and retries behind one call. */
export interface Web {
  /** Throws a `ReadError` for anything but a successful response. */
  get(url: string, options?: GetOptions): Promise<Fetched>;
  /** The sitemaps that the site's robots.txt names. */
  sitemaps(url: string, signal?: AbortSignal): Promise<string[]>;
  close(): Promise<void>;
}
