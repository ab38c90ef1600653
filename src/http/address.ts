import { isIPv4 } from 'node:net';
import { ReadError } from '../errors.js';

export interface Address {
  /** A name or an IP address; IPv6 without brackets. */
  host: string;
  port: number;
}

/** Reads `[HOST:]PORT`. Without a host, only this machine can connect. */
export function parseAddress(text: string): Address {
  const match = /^(?:(?:\[([\da-f:.]+)\]|([^\s:/[\]]*)):)?(\d{1,5})$/i.exec(text.trim());
  if (!match || Number(match[3]) > 65_535) {
    throw new ReadError('invalid_argument', `--http must be PORT or HOST:PORT, not "${text}".`, {
      hint: 'Write it like 8765, 127.0.0.1:8765 or [::1]:8765. Port 0 picks a free one.',
    });
  }
  return { host: match[1] || match[2] || '127.0.0.1', port: Number(match[3]) };
}

export function isLoopback(host: string): boolean {
  const name = host.toLowerCase();
  return ['localhost', '::1', '[::1]'].includes(name) || (isIPv4(name) && name.startsWith('127.'));
}
