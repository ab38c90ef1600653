import type { Box } from '../extract/marks.js';
import type { Tab } from './tab.js';

const styleNames = [
  'display',
  'visibility',
  'opacity',
  'position',
  'overflow-x',
  'overflow-y',
  'clip',
  'clip-path',
  'transform',
  'transition-duration',
  'font-size',
  'white-space',
  'color',
  'background-color',
  'background-image',
  'text-shadow',
] as const;

export type Style = Record<(typeof styleNames)[number], string>;

/** A node as the browser shows it: shadow trees stand in their hosts, slots hold what they were given. */
export interface ShownNode {
  /** In lower case; `#text` for text, `#document` for a document, `::before` and the like for what CSS adds. */
  name: string;
  text: string;
  attributes: Map<string, string>;
  parent: ShownNode | null;
  /** A frame of the page's origin has its document as its only child. */
  children: ShownNode[];
  /** Absent for what the browser did not lay out. Text has the style of its parent. */
  layout?: { box: Box; style: Style };
  /** What the node's document resolves its links against. */
  baseUrl: string;
}

export interface Capture {
  url: string;
  /** The document first, and every node after its parent. */
  nodes: ShownNode[];
}

const DOCTYPE_NODE = 10;

const takeSnapshot = ({ cdp }: Tab) => cdp.send('DOMSnapshot.captureSnapshot', { computedStyles: [...styleNames] });

type Snapshot = Awaited<ReturnType<typeof takeSnapshot>>;

/** Reads the page through the browser's own engine, which no script of the page can deceive. */
export async function capture(tab: Tab): Promise<Capture> {
  const snapshot = await takeSnapshot(tab);
  const urlOf = (index: number): string => snapshot.strings[snapshot.documents[index].documentURL];
  const url = urlOf(0);
  const { origin } = new URL(url);

  const nodes: ShownNode[] = [];
  const queue: [index: number, frame: ShownNode | null][] = [[0, null]];
  for (const [index, frame] of queue) {
    const shown = readDocument(snapshot, index, frame);
    for (const node of shown) nodes.push(node);
    const frames = snapshot.documents[index].nodes.contentDocumentIndex;
    for (const [position, inner] of frames?.value.entries() ?? []) {
      const isOwn = urlOf(inner).startsWith('about:') || URL.parse(urlOf(inner))?.origin === origin;
      if (isOwn) queue.push([inner, shown[frames?.index[position] as number]]);
    }
  }
  return { url, nodes };
}

function readDocument({ documents, strings }: Snapshot, index: number, frame: ShownNode | null): ShownNode[] {
  const { nodes, layout, baseURL } = documents[index];
  const { nodeName = [], nodeValue = [], parentIndex = [], attributes = [] } = nodes;
  const string = (id: number): string => strings[id] ?? '';
  if (frame) frame.children = [];

  const shown: ShownNode[] = [];
  for (const [node, name] of nodeName.entries()) {
    const parent = shown[parentIndex[node]] ?? frame;
    const pairs = new Map<string, string>();
    for (let at = 0; at < attributes[node].length; at += 2) {
      pairs.set(string(attributes[node][at]).toLowerCase(), string(attributes[node][at + 1]));
    }
    shown.push({
      // A doctype is named like the element that it announces.
      name: nodes.nodeType?.[node] === DOCTYPE_NODE ? '#doctype' : string(name).toLowerCase(),
      text: string(nodeValue[node]),
      attributes: pairs,
      parent,
      children: [],
      baseUrl: string(baseURL),
    });
    parent?.children.push(shown[node]);
  }

  const offset = frame?.layout?.box ?? { x: 0, y: 0 };
  for (const [position, node] of layout.nodeIndex.entries()) {
    const [x, y, width, height] = layout.bounds[position];
    const style = {} as Style;
    for (const [at, name] of styleNames.entries()) style[name] = string(layout.styles[position][at]);
    shown[node].layout ??= { box: { x: x + offset.x, y: y + offset.y, width, height }, style };
  }
  return shown;
}
