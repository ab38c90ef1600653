import ipaddr from 'ipaddr.js';
import { ReadError } from '../errors.js';
import { type HostPattern, matchesHost, parseHostPattern } from './host-pattern.js';
import { hostnameOf } from './url.js';

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

const rangeNames: Record<string, string> = {
  loopback: 'loopback',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
  linkLocal: 'link-local',
};

/** What keeps an address from being public, or null if it is. */
export function restrictionOf(address: string): string | null {
  if (!ipaddr.isValid(address)) return 'malformed';
  let parsed = ipaddr.process(address);
  // On an IPv6-only network, every IPv4 site has such an address.
  if (parsed instanceof ipaddr.IPv6 && parsed.match(NAT64))
    parsed = ipaddr.fromByteArray(parsed.toByteArray().slice(12));
  const range = parsed.range();
  if (range === 'unicast' && (parsed instanceof ipaddr.IPv4 || parsed.match(GLOBAL_IPV6))) return null;
  return rangeNames[range] ?? 'reserved';
}

/** Refuses every address that is not public, unless the user allowed it or its name. */
export class AddressGuard {
  readonly #allowed: HostPattern[];

  constructor(allowHosts: readonly string[]) {
    this.#allowed = allowHosts.map((entry) => {
      const pattern = parseHostPattern(entry.trim());
      if (pattern) return pattern;
      throw new ReadError(
        'invalid_setting',
        `PAGESKIM_ALLOW_HOSTS (allowHosts) has a bad entry: ${JSON.stringify(entry)}.`,
        {
          hint: 'List host names, addresses or CIDR ranges, such as localhost,*.corp.example,10.0.0.0/8.',
        },
      );
    });
  }

  allows(url: URL, address: string): boolean {
    return restrictionOf(address) === null || this.#allowed.some((pattern) => matchesHost(pattern, url, address));
  }

  /** The addresses of the URL's host that may be used. Throws when there are none. */
  permitted(url: URL, addresses: string[]): string[] {
    const permitted = addresses.filter((address) => this.allows(url, address));
    if (permitted.length > 0) return permitted;
    const [address] = addresses;
    const hostname = hostnameOf(url);
    const subject = hostname === address ? address : `${hostname} (${address})`;
    throw new ReadError('address_blocked', `${subject} is a ${restrictionOf(address)} address, which is not allowed.`, {
      hint: `If you trust this host, set PAGESKIM_ALLOW_HOSTS=${hostname} (--allow-hosts ${hostname}).`,
    });
  }
}
