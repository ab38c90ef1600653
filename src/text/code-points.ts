/** The nearest offset at or before `at` that is not inside a surrogate pair. */
export function characterStart(text: string, at: number): number {
  return (text.charCodeAt(at) & 0xfc00) === 0xdc00 ? at - 1 : at;
}

/** At most `length` code units from the start of a text, without half a character at the end. */
export function startOfText(text: string, length: number): string {
  return text.slice(0, characterStart(text, length));
}
