/** A pattern that matches any of the patterns in a list that is separated by white space. */
export function either(patterns: string): string {
  return `(?:${patterns.trim().split(/\s+/).join('|')})`;
}
