const FILTER_BITS = 3_200_000;
const PROBES = 8;
const HASH_SEED = 0x811c9dc5 | 0;

/** A longer token is seldom found past this many bytes that end none. */
const MAX_GAP_BYTES = 9;

function extendHash(hash: number, byte: number): number {
  const mixed = Math.imul(hash ^ byte, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = HASH_SEED;
  for (let at = start; at < end; at++) hash = extendHash(hash, bytes[at]);
  return hash;
}

function bitOf(hash: number, probe: number): number {
  const step = Math.imul(hash ^ (hash >>> 13), 0x85ebca6b);
  return ((hash + Math.imul(probe, step)) >>> 1) % FILTER_BITS;
}

/**
 * Which byte strings are tokens, as a Bloom filter. Length and character class alone cannot tell a word from
 * a string of random letters, or a common kanji from a rare one, which cost three times as much.
 */
export class Vocabulary {
  constructor(readonly bits: Uint8Array = new Uint8Array(FILTER_BITS / 8)) {}

  add(token: Uint8Array): void {
    const hash = hashOf(token, 0, token.length);
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(hash, probe);
      this.bits[bit >> 3] |= 1 << (bit & 7);
    }
  }

  /** How many tokens cover the bytes when the longest is taken each time. */
  cover(bytes: Uint8Array, start: number, end: number): number {
    if (end - start === 1 || this.#has(hashOf(bytes, start, end))) return 1;
    let tokens = 0;
    for (let at = start; at < end; at = this.#tokenEnd(bytes, at, end)) tokens++;
    return tokens;
  }

  #tokenEnd(bytes: Uint8Array, start: number, end: number): number {
    let longest = start + 1;
    let hash = extendHash(HASH_SEED, bytes[start]);
    for (let at = start + 2; at <= end && at - longest <= MAX_GAP_BYTES; at++) {
      hash = extendHash(hash, bytes[at - 1]);
      // Only the first character is worth splitting: that is how a rare one is spelt.
      const splitsCharacter = at - start > 3 && at < end && (bytes[at] & 0xc0) === 0x80;
      if (!splitsCharacter && this.#has(hash)) longest = at;
    }
    return longest;
  }

  #has(hash: number): boolean {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(hash, probe);
      if ((this.bits[bit >> 3] & (1 << (bit & 7))) === 0) return false;
    }
    return true;
  }
}
