const sentenceEnd = /[.!?]["'”’)\]*_]{0,3} (?=[^a-z\d])|[。！？][」』）)]{0,2}|\n/g;
const inlineSpan = /\[[^[\]\n]{0,400}\]\([^\s)]{0,2000}\)|`[^`\n]{1,400}`/g;

/** The offsets at which sentences and lines end, the text's own end last. None falls in a link or code span. */
export function sentenceEnds(markdown: string): number[] {
  const hasSpans = markdown.includes('](') || markdown.includes('`');
  const masked = hasSpans ? markdown.replace(inlineSpan, (span) => 'X'.repeat(span.length)) : markdown;
  const ends: number[] = [];
  while (sentenceEnd.test(masked)) ends.push(sentenceEnd.lastIndex);
  if (ends.at(-1) !== markdown.length) ends.push(markdown.length);
  return ends;
}
