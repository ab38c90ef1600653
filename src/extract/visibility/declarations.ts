/** How an element is kept from sight. Only a `folded` or `faded` one may be waiting for a script to show it. */
export enum Concealment {
  None,
  /** `display: none`, `visibility: hidden` or the `hidden` attribute: also how tabs and accordions close. */
  Folded,
  /** Transparent: also how entrance animations start. */
  Faded,
  /** No size, clipped away or off the screen. */
  Erased,
  /** Only the element's own text is invisible: children may set a size or colour again. */
  Inkless,
}

/** Finds the declarations that can conceal, so that all other style text is passed over quickly. */
const CONCEALING =
  /display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|opacity\s*:\s*0(?![.\d]*[1-9])|font-size\s*:\s*[01](?:px|pt)?(?![.\d]*[1-9]|[r]?em)|font-size\s*:\s*0r?em|(?:left|right|top|indent)\s*:\s*-\d{3}|clip(?:-path)?\s*:\s*(?:rect|inset)|(?:height|width)\s*:\s*[01](?:px)?\s*(?:[;!}]|$)|scale\(0\)|color\s*:\s*(?:transparent|rgba)|background(?:-color)?\s*:\s*(?:#|rgb|white|black)/i;

const FAR_OFF_SCREEN = /^-(?:\d{4,}|9\d\d)(?:\.\d+)?px|^-\d{3,}(?:\.\d+)?(?:r?em|vw)/;
const NO_LENGTH = /^(?:0(?:\.0+)?[a-z%]*|1px)$/;
const NO_CLIP_AREA = /^rect\((?:\s*[01](?:px)?\s*,?){4}\)|^inset\((?:50|100)%\)/;
const NO_COLOUR = /^transparent$|^rgba\([^)]*[,/]\s*0(?:\.0+)?\s*\)$/;
const NAMED_COLOURS = new Map([
  ['white', '#ffffff'],
  ['black', '#000000'],
]);

function readDeclarations(css: string): Record<string, string | undefined> {
  const values: Record<string, string> = Object.create(null);
  for (const declaration of css.toLowerCase().split(';')) {
    const colon = declaration.indexOf(':');
    if (colon < 0) continue;
    values[declaration.slice(0, colon).trim()] = declaration
      .slice(colon + 1)
      .replace('!important', '')
      .trim();
  }
  return values;
}

/** One spelling for a solid colour. Undefined for anything else, such as `inherit` or a gradient. */
function plainColour(value = ''): string | undefined {
  const colour = (NAMED_COLOURS.get(value) ?? value).replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3').replaceAll(' ', '');
  return /^#\w{6}$|^rgb\([\d,]+\)$/.test(colour) ? colour : undefined;
}

/** What a list of CSS declarations does to the visibility of its element. */
export function concealmentOf(css: string): Concealment {
  if (!CONCEALING.test(css)) return Concealment.None;
  const style = readDeclarations(css);
  const has = (pattern: RegExp, ...properties: string[]): boolean =>
    properties.some((property) => pattern.test(style[property] ?? ''));

  if (style.display === 'none' || has(/^(?:hidden|collapse)$/, 'visibility', 'content-visibility'))
    return Concealment.Folded;
  if (has(FAR_OFF_SCREEN, 'text-indent', 'margin-left') || has(NO_CLIP_AREA, 'clip', 'clip-path')) {
    return Concealment.Erased;
  }
  if (has(/^(?:absolute|fixed|relative)$/, 'position') && has(FAR_OFF_SCREEN, 'left', 'right', 'top')) {
    return Concealment.Erased;
  }
  // A box of no height and some padding is the usual frame of a video or a picture.
  const isPadded = has(/%/, 'padding', 'padding-top', 'padding-bottom');
  if (has(/hidden|clip/, 'overflow', 'overflow-y') && !isPadded) {
    if (has(NO_LENGTH, 'width', 'max-width')) return Concealment.Erased;
    if (has(NO_LENGTH, 'height', 'max-height')) return Concealment.Folded;
  }
  if (Number.parseFloat(style.opacity ?? '') === 0) return Concealment.Faded;
  if (has(/scale\(0\)/, 'transform'))
    return has(/./, 'transition', 'animation') ? Concealment.Faded : Concealment.Folded;
  const ink = plainColour(style.color);
  if (ink !== undefined && ink === plainColour(style['background-color'] ?? style.background)) {
    return Concealment.Inkless;
  }
  // Transparent text over a clipped background is how headings get a gradient.
  const isColourless = has(NO_COLOUR, 'color') && !has(/text/, 'background-clip', '-webkit-background-clip');
  return isColourless || has(NO_LENGTH, 'font-size') ? Concealment.Inkless : Concealment.None;
}
