/** What metadata needs to know of a block that a reader sees. */
export interface VisibleBlock {
  text: string;
  /** The element that holds it. */
  node: number;
  /** 1 to 6 for a heading, else 0. */
  level: number;
  main: boolean;
}
