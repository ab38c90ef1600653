import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';

const PANEL_NAME =
  /accord[ie]on|akkordeon|(?:^|[^a-z])tabs?(?![a-z])|tab-?(?:pan|content|item|body)|[a-z]Tabs?(?![a-z])|collaps|expand|faq|toggle|spoiler|disclosure|(?:read|show|see)[-_]?more|more[-_]?(?:text|content)|full[-_]?(?:text|desc)|answer|carousel|slider|swiper/i;
const ANIMATED_STYLE = /transform|transition|animation|will-change|filter/;
const ANIMATED_NAME = /anim|fade|reveal|appear|aos|wow|motion|scroll|lazy|slide|invisible/i;
const MORE_LABEL =
  /^\W*(?:(?:read|show|see|view) (?:more|all|full)|more\W*$|mehr (?:an|les|erf)|weiterlesen|続きを|もっと見)/i;
const NAMING_ATTRIBUTES = ['class', 'id', 'data-testid'];
const CONTROL_ATTRIBUTES = ['aria-controls', 'data-target', 'data-bs-target', 'data-tab', 'href'];
const PANEL_ATTRIBUTES = ['aria-labelledby', 'x-show', 'x-collapse', 'v-show', 'data-state', 'data-tab'];
const ANIMATION_ATTRIBUTES = ['data-w-id', 'data-aos', 'data-framer-appear-id', 'data-framer-name', 'data-animate'];
/** How far above a panel its tab group or accordion may be named. */
const GROUP_DEPTH = 3;
/** A whole transparent section would leave a hole in the page, so something must fade it in. */
const MIN_FADING_SECTION_NODES = 60;

/** Tells the concealed elements that a reader can open, or that appear by themselves, from those that never show. */
export class Revealable {
  private controlledIds: Set<string> | undefined;
  /** Each hidden child asks about its parent again. */
  private readonly hasPanelName = new Map<number, boolean>();

  constructor(private readonly tree: Tree) {}

  /** A closed tab, accordion or "read more", or content that the server streamed for a script to put in place. */
  isPanel(node: number, previous: number): boolean {
    const { tree } = this;
    const role = tree.attribute(node, 'role');
    if (role === 'dialog' || role === 'alertdialog' || role === 'menu' || role === 'tooltip') return false;
    if (role === 'tabpanel' || tree.attribute(node, 'hidden') === 'until-found') return true;
    if (PANEL_ATTRIBUTES.some((name) => tree.attribute(node, name) !== undefined)) return true;
    const id = tree.attribute(node, 'id');
    if (id && (/^(?:[\w-]*[SP]:[\da-f]+)$/.test(id) || this.isControlled(id))) return true;
    return this.isInNamedGroup(node) || (previous >= 0 && this.isSwitch(previous)) || this.precedesMoreLink(node);
  }

  isAnimated(node: number): boolean {
    const { tree } = this;
    return (
      tree.ends[node] - node > MIN_FADING_SECTION_NODES ||
      ANIMATED_STYLE.test(tree.attribute(node, 'style') ?? '') ||
      ANIMATED_NAME.test(tree.attribute(node, 'class') ?? '') ||
      ANIMATION_ATTRIBUTES.some((name) => tree.attribute(node, name) !== undefined)
    );
  }

  private isInNamedGroup(node: number): boolean {
    const { tree } = this;
    for (let at = node, depth = 0; at > 0 && depth <= GROUP_DEPTH; at = tree.parents[at], depth++) {
      if (tree.tags[at] === Tag.Body) return false;
      const isNamed =
        this.hasPanelName.get(at) ?? NAMING_ATTRIBUTES.some((name) => PANEL_NAME.test(tree.attribute(at, name) ?? ''));
      this.hasPanelName.set(at, isNamed);
      if (isNamed) return true;
      // A sentence hidden inside an open panel is no panel itself.
      if (tree.tags[at] === Tag.P || tree.tags[at] === Tag.Span) return false;
    }
    return false;
  }

  /** Whether the element, or the one it wraps, is a control for what follows it. */
  private isSwitch(node: number): boolean {
    const { tree } = this;
    for (let at = node; at < Math.min(tree.ends[node], node + 6); at++) {
      const tag = tree.tags[at];
      if (tag === Tag.Text) continue;
      if (tag === Tag.Button || tag === Tag.Dt || tree.attribute(at, 'aria-expanded') !== undefined) return true;
      if (tree.attribute(at, 'onclick') !== undefined || tree.attribute(at, 'role') === 'button') return true;
    }
    return false;
  }

  private precedesMoreLink(node: number): boolean {
    const { tree } = this;
    const end = Math.min(tree.size, tree.ends[node] + 6);
    for (let at = tree.ends[node]; at < end; at++) {
      if (tree.tags[at] !== Tag.Text || tree.isBlank(at)) continue;
      const href = tree.attribute(tree.parents[at], 'href') ?? '#';
      return (
        /^(?:#|javascript:)/.test(href) &&
        tree.tags[tree.parents[at]] !== Tag.P &&
        MORE_LABEL.test(tree.text(at).slice(0, 60))
      );
    }
    return false;
  }

  private isControlled(id: string): boolean {
    this.controlledIds ??= this.findControlledIds();
    return this.controlledIds.has(id);
  }

  private findControlledIds(): Set<string> {
    const { tree } = this;
    const ids = new Set<string>();
    for (const tag of [Tag.Button, Tag.A, Tag.Li, Tag.Label, Tag.H2, Tag.H3, Tag.H4]) {
      for (const control of tree.byTag(tag)) {
        for (const name of CONTROL_ATTRIBUTES) {
          const value = tree.attribute(control, name);
          if (value && (name !== 'href' || value[0] === '#')) ids.add(value.replace(/^#/, ''));
        }
      }
    }
    return ids;
  }
}
