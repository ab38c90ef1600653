import { describe, expect, it } from 'vitest';
import { view } from '../../src/view/view.js';
import { code, filler, h, p, pageOf, realTokens, times } from './pages.js';

const manual = [
  p('Welcome.'),
  h(1, 'Guide'),
  h(2, '1. Install', { anchors: ['setup'] }),
  p('Pick a system.'),
  h(3, 'Linux'),
  p('Use the package.', { anchors: ['deb'] }),
  h(3, 'Example'),
  p('Install example.'),
  h(2, '料金プラン'),
  h(3, 'Example'),
  p('Price example.'),
];
const outline = (blocks, more) => view(pageOf(blocks), { mode: 'outline', ...more });
const ids = (blocks) => Array.from(outline(blocks).body.matchAll(/^ *\[(.*?)\]/gm), (match) => match[1]);

describe('the outline', () => {
  it('names the keys of JSON that is too small for sections', () => {
    const page = pageOf([code('{\n  "name": "x",\n  "config": {"retries": 3}\n}')], { format: 'json' });
    expect(view(page, { mode: 'outline' }).body).toMatch(/^\[top\] name, config \(~\d+ tokens\)$/);
  });

  it('has a line for every section and for the text before the first', () => {
    expect(outline(manual).body.replace(/~\d+/g, '~N').split('\n')).toEqual([
      '[top] (before the first heading) (~N tokens)',
      '[guide] Guide (~N tokens)',
      '  [install] 1. Install (~N tokens)',
      '    [linux] Linux (~N tokens)',
      '    [install/example] Example (~N tokens)',
      '  [料金プラン] 料金プラン (~N tokens)',
      '    [料金プラン/example] Example (~N tokens)',
    ]);
  });

  it('counts what reading a section costs', () => {
    const blocks = [h(2, 'Long'), ...filler(10), h(3, 'Inner'), ...filler(10), h(2, 'Next')];
    const counted = Number(/Long \(~(\d+)/.exec(outline(blocks).body)[1]);
    expect(counted / realTokens(view(pageOf(blocks), { section: 'long' }).body)).toBeCloseTo(1, 1);
  });

  it('divides a long page without headings into parts that make up the whole', () => {
    const blocks = filler(100);
    const parts = ids(blocks).slice(1);
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.map((section) => view(pageOf(blocks), { section }).body).join('\n\n')).toBe(view(pageOf(blocks)).body);
  });

  it('folds deep levels to fit, and unfolds them for one section', () => {
    const blocks = times(8, (n) => [h(2, `Chapter ${n}`), ...times(8, (m) => h(3, `Topic ${n} ${m}`))]).flat();
    const folded = outline(blocks, { maxTokens: 400 });
    expect(folded.body.split('\n')).toHaveLength(8);
    expect(folded.header).toContain('64 deeper sections are folded');
    expect(outline(blocks, { maxTokens: 400, section: 'chapter-3' }).body).toContain('  [topic-3-7]');
  });

  it('is paged when even its top level is too long', () => {
    const blocks = times(60, (n) => h(2, `Release ${n}`));
    const { pageCount } = outline(blocks, { maxTokens: 300 });
    const pages = times(pageCount, (n) => outline(blocks, { maxTokens: 300, page: n + 1 }).body);
    expect(pageCount).toBeGreaterThan(1);
    expect(pages.join('\n')).toBe(outline(blocks).body);
  });
});

describe('section ids', () => {
  it('survive an inserted section and the renumbering that it brings', () => {
    const edited = [manual[0], manual[1], h(2, '1. Why'), p('Because.'), h(2, '2. Install'), ...manual.slice(3)];
    expect(ids(edited)).toEqual(expect.arrayContaining(ids(manual)));
  });

  it('fail rather than lead to a namesake that was inserted', () => {
    const edited = [h(2, 'Upgrade'), h(3, 'Linux'), p('Another text.'), ...manual];
    expect(() => view(pageOf(edited), { section: 'linux' })).toThrow(
      expect.objectContaining({
        code: 'section_not_found',
        hint: expect.stringMatching(/upgrade\/linux.*install\/linux|install\/linux.*upgrade\/linux/),
      }),
    );
  });

  it('are all different, whatever the headings', () => {
    const titles = [
      'Top',
      'Same',
      'Same',
      'Same',
      '???',
      '!!!',
      'C',
      'C++',
      `${'long '.repeat(30)}a`,
      `${'long '.repeat(30)}b`,
    ];
    expect(new Set(ids([p('Intro.'), ...titles.map((title) => h(2, title))])).size).toBe(titles.length + 1);
  });
});

describe('a section', () => {
  it('comes with its subsections and its ancestors', () => {
    expect(view(pageOf(manual), { section: 'install' }).body).toMatch(/^## 1\. Install\n.*Install example\.$/s);
    const linux = view(pageOf(manual), { section: 'linux' });
    expect(linux.body).toBe('### Linux\n\nUse the package.');
    expect(linux.header).toContain('section_path: Guide › 1. Install');
  });

  it.each(['[linux]', '#deb', 'Linux'])('is also found as %s', (section) => {
    expect(view(pageOf(manual), { section }).body).toMatch(/^### Linux/);
  });

  it('that is unknown is an error that lists the nearest first', () => {
    expect(() => view(pageOf(manual), { section: 'instal' })).toThrow(
      expect.objectContaining({ code: 'section_not_found', hint: expect.stringMatching(/^Nearest: install, /) }),
    );
  });
});

describe('a fragment', () => {
  it.each([
    ['setup', 'install'],
    ['deb', 'linux'],
    [encodeURIComponent('料金プラン'), '料金プラン'],
  ])('%s picks the section %s', (fragment, id) => {
    const reading = view(pageOf(manual), { fragment });
    expect(reading.body).toBe(view(pageOf(manual), { section: id }).body);
    expect(reading.header).toContain(`section: ${id}`);
  });

  it('opens a long section at the page of its target', () => {
    const blocks = [h(2, 'Functions'), ...filler(30), p('The target.', { anchors: ['zip'] }), ...filler(30, 'B')];
    expect(view(pageOf(blocks), { fragment: 'zip', maxTokens: 400 }).body).toContain('The target.');
  });

  it('has the page breaks of the same section asked for by id', () => {
    const page = pageOf([h(2, 'Functions', { anchors: ['fn'] }), ...times(200, (n) => p(`Line ${n}.`))]);
    const second = (request) => view(page, { ...request, maxTokens: 300, page: 2 }).body;
    expect(second({ fragment: 'fn' })).toBe(second({ section: 'functions' }));
    expect(second({ fragment: 'gone' })).toBe(second({}));
  });

  it('that leads nowhere gives the whole content and says so', () => {
    const reading = view(pageOf(manual), { fragment: 'gone%' });
    expect(reading.body).toBe(view(pageOf(manual)).body);
    expect(reading.header).toContain('note: no section for #gone%');
  });
});
