import { createHash } from 'node:crypto';

/** A hash of up to 14 decimal digits. Digits take half the tokens of hexadecimal for the same certainty. */
export function digest(text: string, digits: number): string {
  const value = createHash('sha256').update(text).digest().readUIntBE(0, 6);
  return String(value % 10 ** digits).padStart(digits, '0');
}
