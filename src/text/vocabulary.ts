const FILTER_BLOCKS = 6247;
const PROBE_FACTORS = Int32Array.of(0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x165667b1, 0xcc9e2d51, 0x1b873593, 0x7feb352d);
const HASH_SEED = 0x811c9dc5 | 0;

/** A longer token is seldom found past this many bytes that end none. */
const MAX_GAP_BYTES = 9;
/** Only a short run is looked up whole: one in a thousand is found by mistake, and would count as one token. */
const MAX_WORD_BYTES = 16;

function extendHash(hash: number, byte: number): number {
  const mixed = Math.imul(hash ^ byte, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = HASH_SEED;
  for (let at = start; at < end; at++) hash = extendHash(hash, bytes[at]);
  return hash;
}

/** All the bits of one token lie in one block of 512, which is one cache line. */
function blockOf(hash: number): number {
  return ((hash >>> 1) % FILTER_BLOCKS) << 9;
}

function bitInBlock(hash: number, probe: number): number {
  return Math.imul(hash, PROBE_FACTORS[probe]) >>> 23;
}

/**
 * Which byte strings are tokens, as a Bloom filter. Length and character class alone cannot tell a word from
 * a string of random letters, or a common kanji from a rare one, which cost three times as much.
 */
export class Vocabulary {
  constructor(readonly bits: Uint8Array = new Uint8Array(FILTER_BLOCKS * 64)) {}

  add(token: Uint8Array): void {
    const hash = hashOf(token, 0, token.length);
    const block = blockOf(hash);
    for (let probe = 0; probe < PROBE_FACTORS.length; probe++) {
      const bit = block | bitInBlock(hash, probe);
      this.bits[bit >> 3] |= 1 << (bit & 7);
    }
  }

  /** How many tokens cover the bytes when the longest is taken each time. */
  cover(bytes: Uint8Array, start: number, end: number): number {
    const isShort = end - start <= (bytes[end - 1] < 0x80 ? MAX_WORD_BYTES : MAX_GAP_BYTES);
    if (end - start === 1 || (isShort && this.#has(hashOf(bytes, start, end)))) return 1;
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
      const splitsCharacter = at - start > 4 && at < end && (bytes[at] & 0xc0) === 0x80;
      if (!splitsCharacter && this.#has(hash)) longest = at;
    }
    return longest;
  }

  #has(hash: number): boolean {
    const block = blockOf(hash);
    for (let probe = 0; probe < PROBE_FACTORS.length; probe++) {
      const bit = block | bitInBlock(hash, probe);
      if ((this.bits[bit >> 3] & (1 << (bit & 7))) === 0) return false;
    }
    return true;
  }
}
