/** A part of a URL without its percent escapes, or as it stands if they are malformed. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
