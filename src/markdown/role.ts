/** What a node means to a reader, whatever its tag. Roles from `Block` on end a run of text. */
export enum Role {
  /** An element that adds nothing to its content. */
  Plain,
  /** The node and its subtree are not there. */
  Absent,
  Text,
  /** A text node that holds only white space. */
  Space,
  /** A generic inline element, which a style sheet may have set apart from its neighbours. */
  Span,
  /** An inline box that never shares a word with its neighbours, such as a button. */
  Box,
  Link,
  Strong,
  Emphasis,
  Strike,
  Superscript,
  Subscript,
  Quotation,
  /** A note that stands in its sentence in the markup, and in the margin on the screen. */
  Sidenote,
  LineBreak,
  CodeSpan,
  Image,
  /** A picture that stands for text: an emoji, a kanji that the page's encoding lacks, or a table's tick. */
  Glyph,
  Checkbox,
  FootnoteMark,
  Math,

  Block,
  /** A block that names what follows it: a term, a summary or a legend. */
  Label,
  Heading,
  List,
  Item,
  Quote,
  Footnote,
  Rule,
  Code,
  DisplayMath,
  DataTable,
}
