import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import type { Attributes } from './attributes.js';
import { isLetter, skipSpace, spells } from './characters.js';

/** A start tag. The object is reused for the next one. */
export interface StartTag {
  nameStart: number;
  nameEnd: number;
  /** Its attributes are the rows from this one to the last. */
  firstAttribute: number;
  selfClosing: boolean;
  /** Just past its `>`. A sink that reads the content itself moves this on. */
  end: number;
}

/** Receives tokens as offsets into the source. */
export interface TokenSink {
  startTag(tag: StartTag): void;
  endTag(nameStart: number, nameEnd: number): void;
  text(start: number, end: number): void;
  doctype(start: number, end: number): void;
  /** Whether `<![CDATA[` begins text here, as it does in SVG and MathML. */
  readsCdata(): boolean;
  cdata(start: number, end: number): void;
}

/** The members of htmlparser2's tokenizer that skipping needs. They are private, so its version is pinned. */
interface TokenizerInternals {
  index: number;
  /** Goes back to reading text, after `index`. */
  emitComment(offset: number): void;
  stateBeforeTagName(code: number): void;
  write(source: string): void;
  end(): void;
}

const QUOTE = 34;
const HYPHEN = 45;
const SLASH = 47;
const ZERO = 48;
const COLON = 58;
const EQUALS = 61;
const GREATER_THAN = 62;

const OpenTokenizer = Tokenizer as unknown as new (
  options: { decodeEntities: boolean },
  callbacks: TokenizerCallbacks,
) => TokenizerInternals;

/**
 * Most of a page is text, attribute values, scripts and comments, which `indexOf` crosses far faster than a loop,
 * and most tags are so plain that they can be read in one step.
 */
class SkippingTokenizer extends OpenTokenizer {
  constructor(
    private readonly source: string,
    private readonly relay: Relay,
  ) {
    super({ decodeEntities: false }, relay);
  }

  fastForwardTo(code: number): boolean {
    const found = this.source.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.source.length - 1 : found;
    return found >= 0;
  }

  stateBeforeDeclaration(): void {
    this.resumeAt(this.relay.readDeclaration(this.index));
  }

  override stateBeforeTagName(code: number): void {
    const end = code === SLASH ? this.relay.readPlainEndTag(this.index + 1) : this.relay.readPlainStartTag(this.index);
    if (end < 0) super.stateBeforeTagName(code);
    else this.resumeAt(end);
  }

  private resumeAt(position: number): void {
    this.index = position - 1;
    this.emitComment(0);
  }
}

/** Gathers the tokenizer's events into whole tokens. */
class Relay implements TokenizerCallbacks {
  readonly tokenizer: SkippingTokenizer;
  private readonly tag: StartTag = { nameStart: 0, nameEnd: 0, firstAttribute: 0, selfClosing: false, end: 0 };
  private nameStart = 0;
  private nameEnd = 0;
  private valueStart = 0;
  private valueEnd = 0;

  constructor(
    private readonly source: string,
    private readonly attributes: Attributes,
    private readonly sink: TokenSink,
  ) {
    this.tokenizer = new SkippingTokenizer(source, this);
  }

  /** Reads what follows `<!`, and returns where it ends. */
  readDeclaration(start: number): number {
    const { source, sink } = this;
    if (source.startsWith('--', start)) return commentEnd(source, start);
    const isCdata = source.startsWith('[CDATA[', start) && sink.readsCdata();
    const closer = isCdata ? ']]>' : '>';
    const found = source.indexOf(closer, start);
    const end = found < 0 ? source.length : found;
    if (isCdata) sink.cdata(start + '[CDATA['.length, end);
    else if (spells(source, start, 'doctype')) sink.doctype(start, end);
    return Math.min(end + closer.length, source.length);
  }

  /** Reads a tag such as `</p>` from its name on, and returns where it ends; -1 if it has another form. */
  readPlainEndTag(start: number): number {
    const end = plainNameEnd(this.source, start);
    if (end === start || this.source.charCodeAt(end) !== GREATER_THAN) return -1;
    this.sink.endTag(start, end);
    return end + 1;
  }

  /** The same for a tag such as `<a href="/" hidden>` or `<br />`. */
  readPlainStartTag(start: number): number {
    const { source, attributes, tag } = this;
    let at = plainNameEnd(source, start);
    if (at === start) return -1;
    this.onopentagname(start, at);
    for (;;) {
      at = skipSpace(source, at, source.length);
      const nameEnd = plainNameEnd(source, at);
      if (nameEnd === at) break;
      const isQuoted = source.charCodeAt(nameEnd) === EQUALS && source.charCodeAt(nameEnd + 1) === QUOTE;
      const valueEnd = isQuoted ? source.indexOf('"', nameEnd + 2) : nameEnd;
      if (valueEnd < 0) break;
      attributes.add(tag.firstAttribute, at, nameEnd, isQuoted ? nameEnd + 2 : nameEnd, valueEnd);
      at = isQuoted ? valueEnd + 1 : valueEnd;
    }
    const selfClosing = source.charCodeAt(at) === SLASH;
    if (selfClosing) at++;
    if (source.charCodeAt(at) !== GREATER_THAN) {
      attributes.count = tag.firstAttribute;
      return -1;
    }
    this.finishTag(at, selfClosing);
    return tag.end;
  }

  ontext(start: number, end: number): void {
    // A tag that is cut off by the end of the input is reported as text from -1.
    if (start >= 0 && end > start) this.sink.text(start, end);
  }

  onopentagname(start: number, end: number): void {
    this.tag.nameStart = start;
    this.tag.nameEnd = end;
    this.tag.firstAttribute = this.attributes.count;
  }

  onattribname(start: number, end: number): void {
    this.nameStart = start;
    this.nameEnd = end;
    this.valueStart = end;
    this.valueEnd = end;
  }

  onattribdata(start: number, end: number): void {
    this.valueStart = start;
    this.valueEnd = end;
  }

  onattribend(): void {
    this.attributes.add(this.tag.firstAttribute, this.nameStart, this.nameEnd, this.valueStart, this.valueEnd);
  }

  onopentagend(index: number): void {
    this.finishTag(index, false);
  }

  onselfclosingtag(index: number): void {
    this.finishTag(index, true);
  }

  onclosetag(start: number, end: number): void {
    this.sink.endTag(start, end);
  }

  /** Saying yes keeps the tokenizer from reading raw text, which the sink skips instead. */
  isInForeignContext(): boolean {
    return true;
  }

  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  private finishTag(index: number, selfClosing: boolean): void {
    const { tag } = this;
    tag.selfClosing = selfClosing;
    tag.end = index + 1;
    this.sink.startTag(tag);
    this.tokenizer.index = tag.end - 1;
  }
}

/** The end of a name such as `h1`, `data-id` or `xlink:href`; `start` if there is none. */
function plainNameEnd(source: string, start: number): number {
  if (start >= source.length || !isLetter(source.charCodeAt(start))) return start;
  for (let at = start + 1; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code <= GREATER_THAN && code !== HYPHEN && (code < ZERO || code > COLON)) return at;
  }
  return start;
}

/** Where the comment whose opening dashes are at `dashes` ends. */
function commentEnd(source: string, dashes: number): number {
  for (let at = source.indexOf('>', dashes + 2); at >= 0; at = source.indexOf('>', at + 1)) {
    if (source.startsWith('--', at - 2) || (at >= dashes + 5 && source.startsWith('--!', at - 3))) return at + 1;
  }
  return source.length;
}

export function tokenize(source: string, attributes: Attributes, sink: TokenSink): void {
  const { tokenizer } = new Relay(source, attributes, sink);
  tokenizer.write(source);
  tokenizer.end();
}
