import { describe, expect, it } from 'vitest';
import { view } from '../../src/view/view.js';
import { code, filler, p, pageOf, times } from './pages.js';

const source = times(300, (n) => `function step${n}(input) {\n  return input + ${n} * offset;\n}`).join('\n\n');
const prose = filler(120)
  .map(({ text }) => text)
  .join(' ');
const inside = (body) => body.replace(/^```js\n|\n```$/g, '');

function partsOf(page) {
  const ids = Array.from(view(page, { mode: 'outline' }).body.matchAll(/^ +\[(.*?)\]/gm), ([, id]) => id);
  return ids.map((section) => view(page, { section }).body);
}

describe.each([
  { name: 'a source file', block: code(source), text: source, joint: '\n\n', part: /^```js\nfunction .*\}\n```$/s },
  { name: 'one long paragraph', block: p(prose), text: prose, joint: ' ', part: /^[A-Z].*\.$/s },
])('$name', ({ block, text, joint, part }) => {
  const page = pageOf([block]);

  it('has parts that are well-formed, and together are all of it', () => {
    const parts = partsOf(page);
    expect(parts.length).toBeGreaterThan(2);
    for (const body of parts) expect(body).toMatch(part);
    expect(parts.map(inside).join(joint)).toBe(text);
  });

  it('is in one piece when read whole', () => {
    expect(view(page).body).toBe(block.markdown);
  });

  it('has its cuts marked in a passage that starts or ends where a part does', () => {
    const second = inside(partsOf(page)[1]);
    const names = second.match(/step\d+|(?<=Entry )A\d+/g);
    for (const query of [names[0], names.at(-1)]) {
      const passages = view(page, { query }).body.split(/^\[.*\n\n/m);
      expect(inside(passages.find((passage) => passage.includes(query)).trim())).toMatch(/^…\s.*\s…$/s);
    }
  });
});

it('divides a long JSON object before its members, so that the outline shows their keys', () => {
  const members = times(400, (n) => [`item${n}`, { size: n, tags: ['a', 'b'] }]);
  const parts = partsOf(pageOf([code(JSON.stringify(Object.fromEntries(members), null, 2))]));
  expect(parts.length).toBeGreaterThan(2);
  for (const part of parts.slice(1)) expect(inside(part)).toMatch(/^ {2}"item\d+": \{/);
});

it('answers a query on one paragraph of 15 MB in time that grows with its length alone', () => {
  const cpuMs = (sentences) => {
    const text = `${times(sentences, (n) => `Entry ${n} tells of a walk along the river one quiet morning.`).join(' ')} The zebra sleeps.`;
    const [page, before] = [pageOf([p(text)]), process.cpuUsage()];
    expect(view(page, { query: 'zebra river' }).body).toContain('The zebra sleeps.');
    return process.cpuUsage(before).user / 1000;
  };
  expect(cpuMs(250_000)).toBeLessThan(30 * cpuMs(25_000));
});
