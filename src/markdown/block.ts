export type BlockKind = 'heading' | 'paragraph' | 'code' | 'table' | 'math' | 'rule';

/** A container around a block. Blocks that share an `id` stand in the same quote, item or footnote. */
export interface Nesting {
  kind: 'quote' | 'item' | 'footnote';
  id: number;
  /** The same for all items of one list. */
  list: number;
  /** What opens the container's first line: `> `, `- `, `3. ` or `[^1]: `. */
  marker: string;
}

/**
 * A leaf of a document, as plain data. Lists and quotes are not blocks but `nest`, so that any subset of a
 * document's blocks can be laid out as well-formed Markdown.
 */
export interface Block {
  kind: BlockKind;
  /**
   * Complete Markdown with every link target, without the markers and indentation of `nest`. A heading has its
   * hashes, code has its fences, and a table has a header line, a delimiter line and one line for each row.
   */
  markdown: string;
  /** The same content with no markup. A table has a line for each row; an image has no text. */
  text: string;
  /** A heading's level, 1 to 6. */
  level?: number;
  /** Outermost first. */
  nest?: Nesting[];
  /** The URL fragments that lead to this block. */
  anchors?: string[];
}
