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
  /display\s*:\s*none|\/\*|visibility\s*:\s*(?:hidden|collapse)|opacity\s*[:(]\s*(?:0?\.0|0(?!\.))|font(?:-size)?\s*:\s*(?:0|\.\d|[12]p)|(?:left|right|top|bottom|indent)\s*:\s*(?:-\d{2}|\d{4})|translate[xy]?\(\s*-?\d{4}|clip(?:-path)?\s*:\s*(?:rect|inset|circle)|(?:height|width)\s*:\s*[01](?:px)?\s*(?:[;!}]|$)|scale[xy]?[(:]\s*0(?!\.)|color\s*:\s*(?:transparent|rgba|hsla|#\w{3}0\b|#\w{6}00)|background(?:-color)?\s*:\s*(?:#|rgb|white|black)/i;

const FAR_OFF_SCREEN =
  /^-(?:\d{4,}|9\d\d)(?:\.\d+)?px|^-(?:\d{3,}|9\d)(?:\.\d+)?r?em|^-\d{3,}v[wh]|^-(?:\d{4,}|[5-9]\d\d)%/;
/** Layouts reach a few thousand pixels to the right and down, and sliders shift by as much. */
const FAR_BEYOND = /^(?:\d{5,}|9999)px/;
const FAR_SHIFT = /translate[xy]?\(\s*-?(?:\d{5,}|9999)px/;
const TINY_FONT = /^(?:0(?:\.0\d*)?[a-z%]*|(?:[12]|0?\.\d+)p[xt])(?:[/ ]|$)/;
const MAX_UNSEEN_OPACITY = 0.02;
const MAX_UNSEEN_CHANNEL_STEP = 5;
const NO_LENGTH = /^(?:0(?:\.0+)?[a-z%]*|1px)$/;
const NO_CLIP_AREA = /^rect\((?:\s*[01](?:px)?\s*,?){4}\)|^inset\((?:50|100)%\)|^circle\(0(?:px|%)?\)/;
const NO_COLOUR = /^transparent$|^#\w{3}0$|^#\w{6}00$|^(?:rgb|hsl)a\([^)]*[,/]\s*0(?:\.0+)?\s*\)$/;
const COMMENT = /\/\*[^*]{0,200}\*\//g;
const NAMED_COLOURS = new Map([
  ['white', '#ffffff'],
  ['black', '#000000'],
]);

function readDeclarations(css: string): Record<string, string | undefined> {
  const values: Record<string, string> = Object.create(null);
  for (const declaration of css.toLowerCase().replace(COMMENT, '').split(';')) {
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
  const channels = /^rgb\((\d+),(\d+),(\d+)\)$/.exec(colour)?.slice(1);
  if (channels) return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
  return /^#\w{6}$/.test(colour) ? colour : undefined;
}

/** Whether the eye cannot tell two plain colours apart. */
export function looksAlike(one: string | undefined, other: string | null | undefined): boolean {
  if (!one || !other) return false;
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return [1, 3, 5].every((at) => Math.abs(channel(one, at) - channel(other, at)) <= MAX_UNSEEN_CHANNEL_STEP);
}

/** The solid colours that declarations give to text and to what lies behind it; null for a background of another kind. */
export function coloursOf(css: string): { ink?: string; ground?: string | null } {
  const style = readDeclarations(css);
  const ground = style['background-image'] ?? style['background-color'] ?? style.background;
  return { ink: plainColour(style.color), ground: ground === undefined ? undefined : (plainColour(ground) ?? null) };
}

/** What a list of CSS declarations does to the visibility of its element. */
export function concealmentOf(css: string): Concealment {
  if (!CONCEALING.test(css)) return Concealment.None;
  const style = readDeclarations(css);
  const has = (pattern: RegExp, ...properties: string[]): boolean =>
    properties.some((property) => pattern.test(style[property] ?? ''));

  if (style.display === 'none' || has(/^(?:hidden|collapse)$/, 'visibility', 'content-visibility'))
    return Concealment.Folded;
  if (has(FAR_OFF_SCREEN, 'text-indent', 'margin-left', 'margin-top') || has(NO_CLIP_AREA, 'clip', 'clip-path')) {
    return Concealment.Erased;
  }
  if (has(/^(?:absolute|fixed|relative)$/, 'position')) {
    if (has(FAR_OFF_SCREEN, 'left', 'right', 'top', 'bottom') || has(FAR_BEYOND, 'left', 'right'))
      return Concealment.Erased;
    // Sliders park their other slides this way.
    if (has(FAR_SHIFT, 'transform')) return Concealment.Folded;
  }
  // A box of no height and some padding is the usual frame of a video or a picture.
  const isPadded = has(/%/, 'padding', 'padding-top', 'padding-bottom');
  if (has(/hidden|clip/, 'overflow', 'overflow-y') && !isPadded) {
    if (has(NO_LENGTH, 'width', 'max-width')) return Concealment.Erased;
    if (has(NO_LENGTH, 'height', 'max-height')) return Concealment.Folded;
  }
  if (Number.parseFloat(style.opacity ?? '') <= MAX_UNSEEN_OPACITY || has(/opacity\(0%?\)/, 'filter'))
    return Concealment.Faded;
  if (has(/scale[xy]?\(0\)/, 'transform') || style.scale === '0')
    return has(/./, 'transition', 'animation') ? Concealment.Faded : Concealment.Folded;
  const ink = plainColour(style.color);
  if (looksAlike(ink, plainColour(style['background-color'] ?? style.background))) return Concealment.Inkless;
  // Transparent text over a clipped background is how headings get a gradient.
  const isColourless = has(NO_COLOUR, 'color') && !has(/text/, 'background-clip', '-webkit-background-clip');
  return isColourless || has(TINY_FONT, 'font-size', 'font') ? Concealment.Inkless : Concealment.None;
}
