import { describe, expect, it } from 'vitest';
import { doubtsAbout } from '../../src/extract/choice/doubts.js';
import { passingBlocks } from '../../src/extract/model/cut.js';
import { extract } from '../../src/index.js';
import { article, CLOSING, OPENING, read, site } from './pages.js';

const STORY = { head: '<meta property="og:type" content="article">' };
const body = `<p>${OPENING}</p><p>${CLOSING}</p><p>The cottage beside the lock was built in 1812, and the keeper still lives in it. Its garden runs down to the weir.</p>`;
const ending = (end, options) => site(`<article><h1>Passing the lock</h1>${body}${end}</article>`, options);
const links = (names, href = (name) => `/${name.toLowerCase().replaceAll(' ', '-')}`) =>
  `<ul>${names.map((name) => `<li><a href="${href(name)}">${name}</a></li>`).join('')}</ul>`;
const textOf = (html) => extract(html, { url: 'https://canal.example/guide/lock', wantText: true }).text;

describe.each([
  ['a manual', {}],
  ['a story', STORY],
])('in %s', (_, options) => {
  const downloads = `<h2>Downloads</h2>${links(['Opening hours', 'Water levels', 'Tolls'], (name) => `/files/${name[0]}.pdf`)}`;
  const sources = `<p>The figures come from:</p>${links(['Waterways trust', 'County archive'], (name) => `https://${name[0]}.example/`)}`;

  it.each([
    ['downloads', downloads, /## Downloads\n\n- \[Opening hours\].*\n- \[Water levels\].*\n- \[Tolls\]/],
    ['sources', sources, /come from:\n\n- \[Waterways trust\].*\n- \[County archive\]/],
  ])('a list of %s stays, in the middle or at the end', (_, list, written) => {
    expect(read(article(list, options)).main).toMatch(written);
    expect(read(ending(list, options)).main).toMatch(written);
  });

  it('a side box between paragraphs stays, and an advert goes', () => {
    const note = '<aside class="note"><p>Boats over twenty metres must book a day ahead.</p></aside>';
    const advert =
      '<div class="ad-slot"><p>Advertisement</p><p><a href="https://ads.example/">Cheap rope</a></p></div>';
    const { main } = read(article(`${note}<p>${CLOSING}</p>${advert}`, options));
    expect(main).toContain('must book a day ahead');
    expect(main).not.toMatch(/Advertisement|Cheap rope/);
  });

  it('a share bar at the end goes, with its label', () => {
    const { main } = read(ending(`<h3>Share this:</h3>${links(['Mastodon', 'Email'])}`, options));
    expect(main).not.toMatch(/Share this|Mastodon/);
  });

  it('the lead under the headline stays, among bylines and share buttons', () => {
    const lead = 'Why the oldest lock on the cut still sets the pace for every boat that uses it';
    const header = `<header class="hero"><h1>Passing the lock</h1><div class="standfirst">${lead}</div><div class="share">${links(['Share', 'Print'])}</div></header>`;
    expect(read(site(`${header}<div class="entry-content">${body}</div>`, options)).main).toContain(lead);
  });

  it('a caption is in the Markdown and not in the text', () => {
    const html = article('<p><img src="/gates.jpg" alt=""></p><p>Figure 2: The upper gates in winter</p>', options);
    expect(read(html).main).toContain('The upper gates in winter');
    expect(textOf(html)).not.toContain('The upper gates in winter');
  });
});

describe('pointers to other pages', () => {
  const pointer = '<p>Read more: <a href="/weirs">How the weirs were rebuilt after the flood</a></p>';

  it('go from a story', () => {
    expect(read(article(pointer, STORY)).main).not.toContain('weirs');
    expect(read(ending(`<h2>Related posts</h2>${links(['Weirs', 'Tunnels'])}`, STORY)).main).not.toMatch(
      /Related|Weirs/,
    );
  });

  it('stay in a manual', () => {
    expect(read(article(pointer)).main).toContain('weirs were rebuilt');
    expect(read(ending(`<h2>See also</h2>${links(['Weirs', 'Tunnels'])}`)).main).toContain('## See also\n\n- [Weirs]');
  });
});

it('finds no content in a page of only a menu and a footer', () => {
  expect(read(site('')).main).toBe('');
});

describe('the cut', () => {
  /** Each group is a container: its number of blocks, and their words and probability. */
  function passing(...groups) {
    const column = (value) => groups.flatMap((group, at) => Array(group[0]).fill(value(group, at)));
    const words = Float32Array.from(column((group) => group[1]));
    const page = { size: words.length, words, containers: { around: column((_, at) => at) } };
    const passes = passingBlocks(page, Float32Array.from(column((group) => group[2])));
    return groups.map((_, at) => passes[page.containers.around.indexOf(at)]);
  }

  it('does not let a huge doubtful container swamp sure content', () => {
    expect(passing([3, 30, 0.9], [200, 40, 0.3])).toEqual([1, 0]);
  });

  it('gives the likeliest blocks where nothing is sure', () => {
    expect(passing([20, 40, 0.3], [20, 3, 0.01])).toEqual([1, 0]);
  });

  it('is called doubtful when more was nearly kept than was kept', () => {
    const choice = (score) => ({ parts: [1, 1, 0], scores: [0.9, 0.9, score] });
    const texts = [OPENING, CLOSING, OPENING.repeat(3)];
    expect(doubtsAbout(texts, choice(0.4))).toEqual([expect.stringContaining('doubtful')]);
    expect(doubtsAbout(texts, choice(0.05))).toEqual([]);
  });
});

describe("a site's frame", () => {
  const FOOTER = 'Everything on these pages belongs to the people who wrote it for us.';
  const page = (content, footer) =>
    `<title>Locks</title><div id="header"><a href="/">Canal notes</a></div><div id="content">${content}</div>${footer}`;

  it.each([
    `<div id="footer"><p>${FOOTER}</p></div>`,
    `<div class="site-footer"><p>${FOOTER}</p></div>`,
    `<footer><p>${FOOTER}</p></footer>`,
  ])('stays out of a short page: %s', (footer) => {
    const { main } = read(page(`<h1>Passing the lock</h1><p>${OPENING}</p><p>${CLOSING}</p>`, footer));
    expect(main).toContain(CLOSING);
    expect(main).not.toMatch(/Everything on these pages|Canal notes/);
  });
});

describe.each(['/', '/docs/lock.html', '/category/locks/', '/forum/topic/12', '/products/windlass/'])(
  'a short page at %s',
  (path) => {
    const markdownOf = (content) =>
      extract(`<title>Locks</title><nav><a href="/">Canal notes</a></nav><main>${content}</main>`, {
        url: `https://canal.example${path}`,
      }).markdown;

    it('keeps a card between its paragraphs, and a note after them', () => {
      const card = '<a href="/trips/"><h3>Day trips</h3><p>Four locks and a tunnel before lunch.</p></a>';
      const note = '<div class="x1"><small>Closed on 24 December.</small></div>';
      const markdown = markdownOf(`<h1>Passing the lock</h1><p>${OPENING}</p>${card}<p>${CLOSING}</p>${note}`);
      expect(markdown).toMatch(/Day trips[\s\S]*before lunch[\s\S]*Closed on 24 December/);
    });

    it('drops the button that every post has', () => {
      const post = (text) => `<div class="post"><div><button>Helpful</button></div><div><p>${text}</p></div></div>`;
      const markdown = markdownOf(`<h1>When does the lock open?</h1>${post(OPENING)}${post(CLOSING)}`);
      expect(markdown).toContain(CLOSING);
      expect(markdown).not.toContain('Helpful');
    });
  },
);

it('leaves out the icons of a share bar, and keeps the picture beside it', () => {
  const icon = (name) => `<li><a href="https://${name}.example/post"><img src="/${name}.png" alt="${name}"></a></li>`;
  const pictures = `<div><img src="/gates.jpg" alt="The gates"></div><ul class="social-share">${icon('toot')}${icon('mail')}</ul>`;
  const { main } = read(article(pictures));
  expect(main).toContain('gates.jpg');
  expect(main).not.toContain('.png');
});
