import { createHash } from 'node:crypto';

/** A short name for some content: 132 bits of its SHA-256. */
export function digest(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('base64url').slice(0, 22);
}
