// Documents made to exhaust a reader. `make(n)` gives one of size `n`; `size` is the `n` that the benchmark uses.
// Each holds ANSWER in its main content, so a reading that lacks it has lost something.

export const ANSWER = 'The lighthouse keeper trims the wick at dusk';
export const QUERY = 'when does the lighthouse keeper trim the wick';

const MB = 1_000_000;
const WORDS =
  `river stone market winter garden engine letter window harbour forest bridge teacher morning village signal
  paper mountain kitchen journey painter carries follows opens measures builds the a of and with under before`.split(
    /\s+/,
  );
const JAPANESE_WORDS =
  '川の 石を 市場で 冬に 庭が 手紙は 窓から 港へ 森と 橋を 先生が 朝に 運びます 測ります 作った'.split(' ');

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

/** Numbered pieces up to this many bytes. */
function filled(bytes, make) {
  const pieces = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1))) pieces.push(make(pieces.length));
  return pieces.join('');
}

/** The same words for the same seed, and hardly ever the same for two. */
function words(seed, count, stock = WORDS) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return Array.from({ length: count }, () => {
    state = Math.imul(state, 1664525) + 1013904223;
    return stock[(state >>> 16) % stock.length];
  });
}

const sentence = (seed) => `The ${words(seed, 14).join(' ')}. `;
const japanese = (seed) => `${words(seed, 12, JAPANESE_WORDS).join('')}。`;
const paragraph = (seed, write = sentence) => `<p>${numbered(5, (index) => write(seed * 5 + index))}</p>\n`;
const chapters = (write) => (index) => (index % 20 ? '' : `<h2>Chapter ${index / 20}</h2>`) + paragraph(index, write);

const answer = `<p>${ANSWER}, and again at midnight, so that the ships can find the harbour in any weather.</p>`;
const opening = (head = '') =>
  `<!doctype html><html><head><title>The log book</title>${head}</head><body><main><article><h1>The log book</h1>`;
const closing = '</article></main></body></html>';

/** The answer comes last, where it is lost if anything before it is cut short. */
const page = (body, head) => `${opening(head)}${paragraph(0)}${body}${answer}${closing}`;
/** What is never closed swallows the rest of a page, in a browser too. */
const unclosed = (rest) => `${opening()}${paragraph(0)}${answer}${rest}`;
const jsonLd = (json) => `<script type="application/ld+json">${json}</script>`;
const style = (css) => `<style>${css}</style>`;
const signs = (sign) => ({ size: MB, make: (n) => page(`<p>${sign.repeat(n)}</p>`) });

/** The classic ones, which the benchmark reads in every way. */
export const classicInputs = {
  'nesting 100,000 deep': {
    size: 100_000,
    make: (n) => `${opening()}${'<div>'.repeat(n)}${paragraph(0)}${answer}${'</div>'.repeat(n)}${closing}`,
  },
  '100,000 siblings': { size: 100_000, make: (n) => page(numbered(n, (index) => `<p>Entry ${index} of the log.</p>`)) },
  '15 MB of prose': { size: 15 * MB, make: (n) => page(filled(n, chapters(sentence))) },
  'a table of 50,000 rows': {
    size: 50_000,
    make: (n) =>
      page(
        `<table><tr><th>Day<th>Wind<th>Seen${numbered(n, (day) => `<tr><td>${day}<td>${day % 12}<td>${words(day, 3).join(' ')}`)}</table>`,
      ),
  },
  'colspan and rowspan of 1,000,000,000': {
    size: 1000,
    make: (n) =>
      page(`<table><tr><th>Day<th>Wind${'<tr><td colspan="1000000000" rowspan="1000000000">1<td>2'.repeat(n)}</table>`),
  },
  'a million attributes': { size: MB, make: (n) => page(`<p ${numbered(n, (index) => `a${index}=1 `)}>Calm.</p>`) },
  'unclosed comments': { size: MB / 5, make: (n) => unclosed('<!-- '.repeat(n)) },
  'unclosed tags': { size: MB / 3, make: (n) => unclosed('<a '.repeat(n)) },
  'unclosed quotes': { size: MB / 4, make: (n) => unclosed(`<a href="${'<p>x'.repeat(n)}`) },
  'a megabyte of *': signs('*'),
  'a megabyte of [': signs('['),
  'a megabyte of backticks': signs('`'),
  'JSON-LD 100,000 deep': {
    size: 100_000,
    make: (n) => page('', jsonLd(`${'{"@type":"Article","mainEntity":['.repeat(n)}1${']}'.repeat(n)}`)),
  },
};

/** Other shapes of a very large page. */
export const largeInputs = {
  '15 MB of tiny blocks': { size: 15 * MB, make: (n) => page('<p>x</p>'.repeat(n / 8)), refusal: 'limit_exceeded' },
  '15 MB of Japanese': { size: 15 * MB, make: (n) => page(filled(n, chapters(japanese))) },
  '15 MB in one paragraph': { size: 15 * MB, make: (n) => page(`<p>${filled(n, sentence)}</p>`) },
  '15 MB in one word': { size: 15 * MB, make: (n) => page(`<p>${'abcde'.repeat(n / 5)}</p>`) },
  '15 MB of distinct words': {
    size: 15 * MB,
    make: (n) =>
      page(filled(n, (block) => `<p>${numbered(80, (word) => `w${(block * 80 + word).toString(36)} `)}.</p>`)),
  },
  '15 MB of code': {
    size: 15 * MB,
    make: (n) => page(`<pre>${filled(n, (line) => `  let v${line} = f(${line});\n`)}</pre>`),
  },
  '15 MB of links': {
    size: 15 * MB,
    make: (n) => page(filled(n, (index) => `<p>${sentence(index)}<a href="/log/${index}">${sentence(-index)}</a></p>`)),
  },
  '15 MB of style rules': {
    size: 15 * MB,
    make: (n) =>
      page(
        numbered(200, (index) => `<p class="c${index}">Hidden.</p>`),
        style(filled(n, (index) => `.c${index}{display:none}`)),
      ),
  },
  '15 MB of class names': {
    size: 15 * MB,
    make: (n) =>
      page(
        filled(n, (block) => `<p class="${numbered(100, (name) => `c${block}-${name} `)}">${sentence(block)}</p>`),
        style('.gone{display:none}'),
      ),
  },
  '15 MB of JSON-LD': {
    size: 15 * MB,
    make: (n) => page('', jsonLd(`[${filled(n, (index) => `{"@type":"Thing","name":"n${index}"},`)}{}]`)),
  },
  '100,000 headings': { size: 100_000, make: (n) => page(numbered(n / 2, () => '<h2>Day</h2><p>Calm at sea.</p>')) },
  '100,000 list items': {
    size: 100_000,
    make: (n) => page(`<ul>${numbered(n, (day) => `<li>Day ${day} was calm.`)}</ul>`),
  },
};

const file = (fileName, size, make, refusal) => ({ fileName, size, make, refusal });
const lines = (bytes) => `${filled(bytes, (index) => `${sentence(index)}\n${index % 5 ? '' : '\n'}`)}\n${ANSWER}.`;

/** Formats other than HTML. */
export const otherInputs = {
  '15 MB of plain text': file('log.txt', 15 * MB, lines),
  '15 MB of tiny paragraphs': file('log.txt', 15 * MB, (n) => `${'x\n\n'.repeat(n / 3)}${ANSWER}.`, 'limit_exceeded'),
  '15 MB of Markdown': file('log.md', 15 * MB, lines),
  '15 MB of Markdown list items': file(
    'log.md',
    15 * MB,
    (n) => `${'- x\n'.repeat(n / 4)}\n${ANSWER}.`,
    'limit_exceeded',
  ),
  'a megabyte of signs in Markdown': file(
    'log.md',
    MB,
    (n) => `${['*a', '[', '`a', '> ', '![a]('].map((sign) => sign.repeat(n / 10)).join('a\n\n')}\n\n${ANSWER}.`,
  ),
  'a CSV file of 50,000 rows': file(
    'log.csv',
    50_000,
    (n) => `day,wind,seen\n${numbered(n, (day) => `${day},${day % 12},"a, b"\n`)}0,0,${ANSWER}\n`,
  ),
  'a CSV file of open quotes': file('log.csv', 100_000, (n) => `day,seen\n0,${ANSWER}\n${'1,""a\n'.repeat(n)}`),
  'JSON 100,000 deep': file('log.json', 100_000, (n) => `${'['.repeat(n)}" ${ANSWER} "${']'.repeat(n)}`),
  'a feed 100,000 deep': file(
    'log.xml',
    100_000,
    (n) => `<rss><channel><item><title>${ANSWER}</title></item>${'<item>'.repeat(n)}`,
  ),
};

const nested = (depth, open, inner) => `${open.repeat(depth)}${inner}${'</div>'.repeat(depth)}`;
const many = (make) => ({ size: 50_000, make });

/** Each aims at one step of the extractor that could read the same thing again and again. */
export const aimedInputs = {
  'hidden elements with ancestors of many classes': many((n) =>
    page(`<div class="${'k '.repeat(n)}">${'<i class="x">a</i>'.repeat(n)}</div>`, style('.post .x{display:none}')),
  ),
  'hidden elements in a parent with a long name': many((n) =>
    page(`<div class="${'k'.repeat(n * 10)}">${'<div hidden>a</div>'.repeat(n)}</div>`),
  ),
  'hidden elements in a parent with many attributes': many((n) =>
    page(`<div ${numbered(n, (index) => `a${index} `)}>${'<div hidden>a</div>'.repeat(n)}</div>`),
  ),
  'listings in a wrapper with long names': many((n) =>
    page(`<div class="${'k '.repeat(n)}" lang="${'k '.repeat(n)}">${'<pre>a = 1</pre>'.repeat(n / 5)}</div>`),
  ),
  'blocks in a link with a long target': many((n) =>
    page(`<nav><a href="http://${'e'.repeat(n * 20)}">${'<p>Calm at sea.</p>'.repeat(n / 5)}</a></nav>`),
  ),
  'style rules tried at depth': many((n) =>
    page(
      nested(400, '<div class="a b c">', '<i class="x y z">a</i> '.repeat(n)),
      style(numbered(24, (index) => `.p${index} .${'xyz'[index % 3]}{display:none}`)),
    ),
  ),
  'one class named many times': many((n) =>
    page(`<p class="${'x '.repeat(n)}">Calm.</p>`, style('.x.y{display:none}')),
  ),
  'a style rule that is never closed': many((n) =>
    page('<p class="x">Calm.</p>', style(`.x{display:none}${'.x,'.repeat(n * 5)}{color:red;${' '.repeat(n * 5)}`)),
  ),
  'a long inline style': many((n) =>
    page(`<p style="${`opacity:0${'0'.repeat(n)}1;color:rgba(${', '.repeat(n)};width:0${' '.repeat(n)}x`}">Calm.</p>`),
  ),
  'a long id on a hidden element': many((n) => page(`<div hidden id="${'S'.repeat(n * 10)}">a</div>`)),
  'nested cloaks over many landmarks': many((n) =>
    page(nested(400, '<div style="opacity:0" class="fade">', '<article></article>'.repeat(n * 2))),
  ),
  'nested inkless text': many((n) => page(nested(400, '<div style="font-size:0">', '<b>a</b>'.repeat(n)))),
  'nested consent banners': many((n) => page(nested(400, '<div class="consent">', '<a>ok</a>'.repeat(n)))),
  'blocks at depth': many((n) =>
    page(nested(500, '<div>', '<p>Calm at sea.</p><img src="a.png" alt="A ship">'.repeat(n / 2))),
  ),
  'a deep list': many((n) => page(`${'<ul><li>'.repeat(200)}${'<li>Calm at sea.'.repeat(n)}${'</ul>'.repeat(200)}`)),
  'headings under a long title': many((n) =>
    page(numbered(n / 3, (index) => `<h2>aaab ${index}</h2>`)).replace('<title>', `<title>${'a'.repeat(n * 10)}`),
  ),
  'a long description': many((n) => page('', `<meta name="description" content="${filled(n * 40, sentence)}">`)),
  'many meta tags': many((n) =>
    page(
      '',
      numbered(n, (index) => `<meta name="author" content="Ann Lee${index}">`),
    ),
  ),
  'a long robots directive': many((n) =>
    page('', `<meta name="robots" content="${','.repeat(n)}${' '.repeat(n * 5)}">`),
  ),
  'links under a long base': many((n) =>
    page(
      numbered(n / 5, (index) => `<p><a href="${index}">Day ${index}</a></p>`),
      `<base href="http://a.test/${'b'.repeat(n * 2)}/">`,
    ),
  ),
  'many feeds under a long base': many((n) =>
    page(
      '',
      `<base href="http://a.test/${'b'.repeat(n * 2)}/">${numbered(n / 5, (index) => `<link rel=alternate type="application/rss+xml" href=${index}>`)}`,
    ),
  ),
  'bylines and dates': many((n) =>
    page('<p class="author byline">By Ann Lee, <time>3 May 2021</time></p>'.repeat(n / 3)),
  ),
  'an article in JSON-LD': many((n) =>
    page(
      '',
      jsonLd(JSON.stringify({ '@type': 'Article', articleBody: numbered(n, (index) => `Day ${index} was calm.\n`) })),
    ),
  ),
  'JSON-LD much like the page': many((n) =>
    page(
      `<nav>${'a'.repeat(n * 40)}</nav>`,
      jsonLd(JSON.stringify({ '@type': 'Article', articleBody: `${'a'.repeat(22)}b`.repeat(n * 2) })),
    ),
  ),
  'deep and wide page state': many((n) =>
    page(
      `<script id="__NEXT_DATA__">{"props":${'{"children":['.repeat(n)}1${']}'.repeat(n)},"a":[${'{},'.repeat(n)}1]}</script>`,
    ),
  ),
  'blanks in a paragraph': many((n) =>
    page(`<p>a${' \u00a0\u3000'.repeat(n * 5)}b</p><pre>a${' '.repeat(n * 10)}b${'\n'.repeat(n * 5)}c</pre>`),
  ),
  'dots and digits': many((n) => page(`<p>${'.'.repeat(n * 5)}a ${'1.'.repeat(n * 5)}a ${'1'.repeat(n * 5)}a</p>`)),
  'combining marks': many((n) =>
    page(`<h2>a${'\u0301\u0316'.repeat(n * 2)}</h2><p>a${'\u0301\u0316'.repeat(n * 2)}</p>`),
  ),
  'many links in one paragraph': many((n) =>
    page(
      `<p>${numbered(n, (index) => `The <a href="/${index}">day</a> was calm <img src="/${index}.png" alt="ship ${index}"> and clear. `)}</p>`,
    ),
  ),
  'a wide table': many((n) =>
    page(`<table><tr>${'<th>Wind'.repeat(n)}${`<tr>${'<td>wick'.repeat(3)}`.repeat(n / 10)}</table>`),
  ),
  'a long table header': many((n) =>
    page(`<table><tr><th>${filled(n * 10, sentence)}<th>Wind${'<tr><td>wick<td>1'.repeat(n / 2)}</table>`),
  ),
  'a long heading': many((n) => page(`<h2>${filled(n * 10, sentence)}</h2>${'<p>The wick.</p>'.repeat(n / 2)}`)),
};
