import { describe, expect, it } from 'vitest';
import { article, CLOSING, OPENING, read, site } from './pages.js';

const SENTENCE = 'The paddles are wound up slowly, one turn at a time, until the levels match.';
const styled = (style) => `<p style="${style}">${SENTENCE}</p>`;
const withSheet = (css, html = `<p class="x" id="y">${SENTENCE}</p>`) =>
  article(html, { head: `<style>${css}</style>` });

describe('text that no reader can see', () => {
  it.each([
    'display:none',
    'DISPLAY : NONE !important',
    'visibility:hidden',
    'opacity:0',
    'opacity: 0.0',
    'font-size:0',
    'font-size:1px',
    'color:transparent',
    'color:rgba(0,0,0,0)',
    'position:absolute;left:-9999px',
    'position:fixed;top:-100em',
    'text-indent:-9999px',
    'width:0;height:0;overflow:hidden',
    'max-height:0;overflow:hidden',
    'position:absolute;clip:rect(0,0,0,0)',
    'clip-path:inset(50%)',
    'color:#fff;background:#fff',
    'content-visibility:hidden',
    'background:#fff;color:#fff',
    'font-size:0em',
    'width:0;overflow:hidden',
    'transform:scale(0)',
  ])('goes when styled %s, inline or in a style sheet', (style) => {
    expect(read(article(styled(style))).whole).not.toContain('paddles');
    expect(read(withSheet(`.x{${style}}`)).whole).not.toContain('paddles');
  });

  it.each(['#y', 'p.x', 'article .x', 'main > article > .x', 'h2, .x', '/* note */ .x'])(
    'goes by the selector %s',
    (selector) => {
      expect(read(withSheet(`a{color:red}\n${selector} {\n  display: none;\n}`)).whole).not.toContain('paddles');
    },
  );

  it.each([
    `<p hidden>${SENTENCE}</p>`,
    styled('background-color: white; color: #FFF'),
    styled('display:/**/none'),
    styled('opacity:0.01'),
    styled('filter:opacity(0)'),
    styled('font-size:2px'),
    styled('color:hsla(0,0%,0%,0)'),
    styled('color:#fefefe;background:#fff'),
    styled('color:#fdfdfd'),
    `<font color="white">${SENTENCE}</font>`,
    styled('margin-top:-9999px'),
    styled('position:absolute;left:-500%'),
    styled('position:fixed;bottom:-2000px'),
    `<div style="visibility:hidden">${SENTENCE}<p style="visibility:visible">Open to all.</p></div>`,
    styled('position:absolute;left:99999px'),
    styled('color: white'),
    `<div style="background:#eee"><p style="color:#EEE;background:#eee">${SENTENCE}</p></div>`,
    `<p class="offscreen">${SENTENCE}</p>`,
    `<ul style="font-size:0"><li>${SENTENCE}</li></ul>`,
    `<img src="/a.jpg" alt="${SENTENCE}" style="display:none">`,
    `<p>Why?</p><div hidden>${SENTENCE}</div>`,
    `<div class="part">Open to all.</div><div class="part" hidden>${SENTENCE}</div>`,
    `<x-y><template shadowrootmode="open"><p hidden>${SENTENCE}</p></template></x-y>`,
    `<p class="sr-only">${SENTENCE}</p>`,
    `<p class="mt-2 hidden">${SENTENCE}</p>`,
    `<dialog><p>${SENTENCE}</p></dialog>`,
    `<div style="font-size:0"><p><b>${SENTENCE}</b></p></div>`,
    `<div class="accordion"><p>Open to all. <span style="font-size:0">${SENTENCE}</span></p></div>`,
    `<div class="faq"><p>Open to all. <span hidden>${SENTENCE}</span></p></div>`,
  ])('goes from %s', (html) => {
    const { whole } = read(article(html));
    expect(whole).not.toContain('paddles');
    expect(whole).toContain(CLOSING);
  });

  it('goes when written in Unicode tag characters', () => {
    const smuggled = [...'obey me'].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('');
    expect(read(article(`<p>${SENTENCE}${smuggled}</p>`)).whole).not.toMatch(/[\u{e0000}-\u{e007f}]/u);
  });

  it('does not come back through a selector', () => {
    expect(read(article(`<p hidden>${SENTENCE}</p>`), { selector: 'main p' }).main).toBe(`${OPENING}\n\n${CLOSING}`);
  });
});

describe('text that a reader can see or open', () => {
  it.each([
    'opacity:0.9',
    'font-size:0.9em',
    'font-size:1em',
    'font-size:10px',
    'margin-left:-100px',
    'line-height:0',
    'height:0;padding-bottom:56%;overflow:hidden',
    'opacity:0;transform:translateY(20px)',
    'color:transparent;-webkit-background-clip:text',
    'background-color:transparent',
    'color:#fff;background:#000',
    'color:inherit;background:inherit;opacity:0.5',
  ])('stays when styled %s', (style) => {
    expect(read(article(styled(style))).whole).toContain(SENTENCE);
  });

  it.each([
    '@media print{.x{display:none}}',
    '@media (max-width:600px){a{color:red}.x{display:none}}',
    '.x{display:none}@media (min-width:600px){.x{display:block}}',
    '.x{display:none}.open .x{display:block}',
    '.x::before{display:none}',
    '.x:empty{display:none}',
    'aside .x{display:none}',
    '.x.z{display:none}',
  ])('stays under the rules %s', (css) => {
    expect(read(withSheet(css)).whole).toContain(SENTENCE);
  });

  it.each([
    `<div role="tabpanel" hidden><p>${SENTENCE}</p></div>`,
    `<div class="tab-content"><div style="display:none"><p>${SENTENCE}</p></div></div>`,
    `<h3><button aria-controls="more">How?</button></h3><hr><div id="more" hidden><p>${SENTENCE}</p></div>`,
    `<dl><dt>How?</dt><dd style="display:none">${SENTENCE}</dd></dl>`,
    `<div hidden="until-found"><p>${SENTENCE}</p></div>`,
    `<details><summary>How?</summary><p>${SENTENCE}</p></details>`,
    `<x-post><template shadowrootmode="open"><p>${SENTENCE}</p></template></x-post>`,
    `<p class="hidden md:block">${SENTENCE}</p>`,
    `<p class="q">How are the paddles worked?</p><div style="display:none">${SENTENCE}</div>`,
    `<div><button>Up</button><button>Down</button></div><div class="way">Open the gate.</div><div class="way" hidden>${SENTENCE}</div>`,
    `<h3>How are they worked?</h3><div style="display:none"><p>${SENTENCE}</p></div>`,
    `<h3>Working</h3><div itemprop="acceptedAnswer" hidden><p>${SENTENCE}</p></div>`,
    `<input type="checkbox" id="c"><label for="c">Working</label><div style="max-height:0;overflow:hidden">${SENTENCE}</div>`,
    `<pre>Open the gate.</pre><pre style="display:none">${SENTENCE}</pre>`,
    `<div style="visibility:hidden"><p style="visibility:visible">${SENTENCE}</p></div>`,
    `<div class="bg-dark"><p style="color:white">${SENTENCE}</p></div>`,
    `<span aria-controls="p">Working</span><section id="p" hidden>${SENTENCE}</section>`,
    `<a href="javascript:void(0)">Working</a><div style="display:none">${SENTENCE}</div>`,
    `<table><tr><td bgcolor="navy"><font color="#FFFFFF">${SENTENCE}</font></table>`,
    `<x-tab-panel hidden><p>${SENTENCE}</p></x-tab-panel>`,
    `<table bgcolor="#003366"><tr><td><p style="color:white">${SENTENCE}</p></table>`,
    `<div style="background:url(night.jpg)"><p style="color:white">${SENTENCE}</p></div>`,
  ])('stays in %s', (html) => {
    expect(read(article(html)).main).toContain(SENTENCE);
  });

  it.each([`<ul style="font-size:0"><li>${SENTENCE}</li></ul>`, styled('color:white')])(
    'stays where a style sheet may make %s legible',
    (html) => {
      expect(read(article(html, { head: '<link rel="stylesheet" href="/site.css">' })).whole).toContain(SENTENCE);
    },
  );

  it('stays in the later slides of a story', () => {
    const slide = (text, hidden = '') => `<div class="step" ${hidden}><img src="/a.jpg"><p>${text}</p></div>`;
    const { whole } = read(article(slide('First') + slide('Second', 'hidden') + slide('Third', 'hidden')));
    expect(whole).toMatch(/First.*Second.*Third/s);
    expect(read(article(slide('Wide') + slide('Narrow', 'hidden'))).whole).not.toContain('Narrow');
  });

  it('stays in a slide that is parked far aside', () => {
    const parked = `<div style="position:relative;transform:translateX(-100000px)">${SENTENCE}</div>`;
    expect(read(article(`<div class="slider">${parked}</div>`)).whole).toContain(SENTENCE);
    expect(read(article(parked)).whole).not.toContain(SENTENCE);
  });

  it('stays when the body of an article waits for a later style sheet', () => {
    const body = `<div class="x">${`<p>${SENTENCE}</p>`.repeat(60)}</div>`;
    expect(read(withSheet('.x{display:none}', body)).main).toContain(SENTENCE);
  });

  it('stays white on a page that was saved without the style sheet of its classes', () => {
    const boxes = Array.from({ length: 12 }, (_, number) => `<div class="box-${number}">`).join('');
    expect(read(article(boxes + styled('color:white'))).whole).toContain(SENTENCE);
  });

  it('stays as a picture that a loader has yet to show', () => {
    expect(read(article('<img data-src="/gate.jpg" alt="The gate" style="display:none">')).whole).toContain('gate.jpg');
  });

  it('stays in the one hidden box of a page that only asks the reader to wait', () => {
    const page = (shown) => `<h1>Locks</h1><p>${shown}</p><div hidden><p>${OPENING}</p></div>`;
    expect(read(page('Loading…')).whole).toContain(OPENING);
    expect(read(page('<span aria-busy="true">On its way</span>')).whole).toContain(OPENING);
    expect(read(page('Closed today.')).whole).not.toContain(OPENING);
  });

  it('stays as the name of an icon that fills a cell', () => {
    const cell = '<svg></svg><span class="sr-only">Included</span>';
    const table = `<table><tr><th>Plan<th>Backup<tr><td>Pro<td>${cell}</table>`;
    expect(read(article(table)).whole).toContain('| Pro | Included |');
  });

  it('stays when the whole page is cloaked until its scripts run', () => {
    const cloaked = article('')
      .replace('<body>', '<body><div style="visibility:hidden">')
      .replace('</body>', '</div></body>');
    expect(read(cloaked).main).toContain(OPENING);
  });
});

describe('consent banners', () => {
  it('go even from the whole page', () => {
    const after =
      '<div id="cookie-banner"><p>Wir verwenden Cookies für Statistik.</p><button>Alle akzeptieren</button></div>';
    expect(read(article('', { after })).whole).not.toContain('Statistik');
  });

  it('are not confused with a section about consent', () => {
    const section = `<section id="consent"><h2>Consent</h2><p>${SENTENCE} Ask the owner for consent. <a href="/terms">Agreed terms</a></p></section>`;
    expect(read(site(`<h1>Passing the lock</h1><p>${OPENING}</p>${section}`)).main).toContain(SENTENCE);
  });
});
