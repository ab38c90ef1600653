const MAX_COOKIES = 50;
const MAX_COOKIE_LENGTH = 4096;

/** The cookies of one redirect chain. Each goes back only to the origin that set it, and none outlives the chain. */
export class ChainCookies {
  readonly #byOrigin = new Map<string, Map<string, string | null>>();

  /** `setCookie` has one cookie a line. */
  receive(url: URL, setCookie: string | undefined): void {
    if (!setCookie) return;
    const cookies = this.#byOrigin.get(url.origin) ?? new Map();
    this.#byOrigin.set(url.origin, cookies);
    for (const line of setCookie.split('\n')) {
      const pair = line.split(';', 1)[0].trim();
      if (!pair.includes('=') || pair.length > MAX_COOKIE_LENGTH) continue;
      const name = nameOf(pair);
      if (cookies.has(name) || cookies.size < MAX_COOKIES) cookies.set(name, isExpired(line) ? null : pair);
    }
  }

  hasAny(url: URL): boolean {
    return this.#byOrigin.has(url.origin);
  }

  /** The Cookie header for the URL: the user's own cookies, as the site has changed them since. */
  header(url: URL, configured = ''): string {
    const cookies = this.#byOrigin.get(url.origin);
    if (!cookies) return configured;
    const untouched = configured.split(';').filter((pair) => !cookies.has(nameOf(pair)));
    return [...untouched, ...cookies.values()].flatMap((pair) => pair?.trim() || []).join('; ');
  }
}

function nameOf(pair: string): string {
  return pair.split('=', 1)[0].trim();
}

function isExpired(line: string): boolean {
  const maxAge = /; ?max-age=(-?\d+)/i.exec(line)?.[1];
  if (maxAge !== undefined) return Number(maxAge) <= 0;
  return Date.parse(/; ?expires=([^;]*)/i.exec(line)?.[1] ?? '') <= Date.now();
}
