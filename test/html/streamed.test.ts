import { describe, expect, it } from 'vitest';
import { textOf } from '../markdown/convert.js';

const PROSE = 'The paddles are wound up slowly, one turn at a time, until the levels match. '.repeat(3).trim();
const linesOf = (html) => textOf(html).split('\n\n');
const boundary = (number, fallback) => `<!--$?--><template id="B:${number}"></template>${fallback}<!--/$-->`;
const holder = (number, content) => `<div hidden id="S:${number}">${content}</div>`;

describe('a part that React streams', () => {
  it('takes the place of its fallback', () => {
    const page = `<main>${boundary(0, '<p>Soon</p><p>Very soon</p>')}<p>After</p></main><p>Foot</p>`;
    expect(linesOf(page + holder(0, '<p>Late</p>'))).toEqual(['Late', 'After', 'Foot']);
  });

  it('may have slots of its own, filled in any order', () => {
    const outer = holder(0, `<p>One</p><template id="P:2"></template>${boundary(1, 'Soon')}`);
    const page = `<main>${boundary(0, '')}</main><p>Foot</p>${outer}${holder(1, '<p>Three</p>')}${holder(2, '<p>Two</p>')}`;
    expect(linesOf(page)).toEqual(['One', 'Two', 'Three', 'Foot']);
  });

  it('replaces only a request to wait where the comments are gone', () => {
    const page = (next) => `<main><template id="B:0"></template><p>${next}</p></main>${holder(0, '<p>Late</p>')}`;
    expect(linesOf(page('Loading…'))).toEqual(['Late']);
    expect(linesOf(page('After'))).toEqual(['Late', 'After']);
  });

  it('leaves its fallback if it never comes', () => {
    expect(linesOf(boundary(0, '<p>Soon</p>'))).toEqual(['Soon']);
  });

  it('is not moved into itself', () => {
    expect(linesOf(holder(0, `<p>Late</p>${boundary(0, '')}`))).toEqual(['Late']);
  });
});

describe('a part that a script moves', () => {
  const page = (slot, code) =>
    `<div id="slot">${slot}</div><p>Foot</p><template id="late"><p>${PROSE}</p></template><script>${code}</script>`;
  const MOVE = "byId('slot').replaceChildren(byId('late').content)";

  it('takes the place of a placeholder', () => {
    expect(linesOf(page('Soon', MOVE))).toEqual([PROSE, 'Foot']);
  });

  it('may be handed to a function of any name', () => {
    expect(linesOf(page('Soon', '$R("slot","late")'))).toEqual([PROSE, 'Foot']);
  });

  it('never replaces content', () => {
    const content = 'The gates are opened at seven. '.repeat(5).trim();
    expect(linesOf(page(content, MOVE))).toEqual([content, 'Foot']);
  });

  it('reads an element once, however often scripts name it', () => {
    const part = (number) =>
      `<div hidden id="h${number}">${PROSE}</div><script>swap("h${number}",${'"s",'.repeat(400)})</script>`;
    const parts = Array.from({ length: 100 }, (_, number) => part(number)).join('');
    expect(linesOf(`<div id="s">${'<b></b>word '.repeat(20)}${'word '.repeat(1_000_000)}</div>${parts}`)).toHaveLength(
      101,
    );
  });

  it('stays where it is if the script only names it', () => {
    expect(linesOf(page('Soon', "track('slot'); track('late')"))).toEqual(['Soon', 'Foot']);
  });
});
