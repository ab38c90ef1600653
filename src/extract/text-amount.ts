const FIRST_CJK = 0x2e80;

/** A Chinese, Japanese or Korean character says about as much as this many letters. */
const CJK_WEIGHT = 2.5;

/** How much a text says, in letters of English; white space is not counted. Stops counting at `enough`. */
export function textAmount(text: string, enough: number): number {
  let amount = 0;
  // Texts come in so many of V8's kinds of string that looking up their properties would cost more than the rest.
  const { length } = text;
  for (let index = 0; index < length && amount < enough; index++) {
    const code = String.prototype.charCodeAt.call(text, index);
    if (code > 32) amount += code >= FIRST_CJK ? CJK_WEIGHT : 1;
  }
  return amount;
}
