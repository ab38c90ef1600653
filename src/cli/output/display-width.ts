/** The blocks that Unicode's East Asian Width property calls wide or full-width. */
const wideRanges = [
  [0x1100, 0x115f],
  [0x2e80, 0x303e],
  [0x3041, 0x4dbf],
  [0x4e00, 0xa4cf],
  [0xa960, 0xa97f],
  [0xac00, 0xd7a3],
  [0xf900, 0xfaff],
  [0xfe10, 0xfe19],
  [0xfe30, 0xfe6f],
  [0xff01, 0xff60],
  [0xffe0, 0xffe6],
  [0x1b000, 0x1b2ff],
  [0x1f200, 0x1f2ff],
  [0x20000, 0x3fffd],
] as const;

const ascii = /^[ -~]*$/;
/** A character with its marks, a flag, or emoji joined into one. `Intl.Segmenter` takes quadratic time on Node 20. */
const clusters = /\p{RI}\p{RI}|.(?:[\p{Mn}\p{Me}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic})*/gsu;
const emoji = /^\p{Emoji_Presentation}|^\p{Emoji}\ufe0f/u;
const invisible = /^[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;

function clusterWidth(cluster: string): number {
  if (invisible.test(cluster)) return 0;
  const code = cluster.codePointAt(0) ?? 0;
  return emoji.test(cluster) || wideRanges.some(([first, last]) => code >= first && code <= last) ? 2 : 1;
}

/** How many columns of a terminal one line of text takes. */
export function displayWidth(text: string): number {
  if (ascii.test(text)) return text.length;
  let width = 0;
  for (const [cluster] of text.matchAll(clusters)) width += clusterWidth(cluster);
  return width;
}

/** Shortens text to at most `width` columns, with an ellipsis where something was cut. */
export function truncate(text: string, width: number): string {
  if (displayWidth(text) <= width) return text;
  let used = 0;
  for (const { 0: cluster, index } of text.matchAll(clusters)) {
    used += clusterWidth(cluster);
    if (used >= width) return `${text.slice(0, index)}…`;
  }
  return text;
}
