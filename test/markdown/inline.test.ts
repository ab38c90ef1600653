import { describe, expect, it } from 'vitest';
import { layOut } from '../../src/markdown/lay-out.js';
import { blocksOf, itWrites, markdownOf, textOf } from './convert.js';

const site = 'https://example.org';

describe('emphasis', () => {
  itWrites([
    ['spaces and breaks move outside', 'a<em> b </em>c<b><br>d<br></b>e', 'a *b* c  \n**d**  \ne'],
    ['neighbours merge', '<b>one</b><strong>two</strong> <b>three</b>', '**onetwo three**'],
    ['nested twins count once', '<b>a <strong>b</strong></b>', '**a b**'],
    ['empty or mere punctuation', 'a<b></b><i> </i>b<b>.</b>', 'a b.'],
    ['brackets move outside', 'から<b>「貸出」</b>を', 'から「**貸出**」を'],
    ['a full stop moves outside', '<b>対象外です。</b>窓口へ', '**対象外です**。窓口へ'],
    ['tags where nothing else parses', 'は<b>「甲」と乙</b>を', 'は<strong>「甲」と乙</strong>を'],
    ['a struck price', '<del>$20</del><ins>$15</ins>', '~~$20~~ $15'],
    ['bold across a double break', '<b>a<br><br>b</b>', '**a**\n\n**b**'],
    ['no bold in a heading', '<h2><b>Title</b></h2>', '## Title'],
    [
      'powers and indices',
      '10<sup>7</sup> H<sub>2</sub>O 1<sup>st</sup> X<sup>®</sup>',
      '10<sup>7</sup> H<sub>2</sub>O 1st X®',
    ],
    ['a styled power', '5<span style="vertical-align: super">2</span>', '5<sup>2</sup>'],
    ['quotations', '<q>so</q>', '“so”'],
    ['keys', '<kbd><kbd>Ctrl</kbd>+<kbd>C</kbd></kbd>', '`Ctrl`+`C`'],
    ['backticks in code', '<code>`a`</code>', '`` `a` ``'],
  ]);
});

describe('escaping', () => {
  it.each([
    'snake_case_name',
    '2 * 3 < 7 & more',
    'see [1] and [b]: c',
    'C:\\Users\\me',
    '10~20 people',
    '#hashtag',
    '3.5 km',
    'from $5 to $6',
    'at https://a.org/_b/c',
  ])('leaves %s alone', (text) => expect(markdownOf(text.replace('<', '&lt;'))).toBe(text));
  itWrites([
    ['line starts', '# a<br>1. b<br>- c<br>&gt; d<br>===', '\\# a  \n1\\. b  \n\\- c  \n\\> d  \n\\==='],
    ['inline syntax', '*a* _b_ `c` [d](e) &lt;f&gt; &amp;amp;', '\\*a\\* \\_b\\_ \\`c\\` [d\\](e) \\<f> \\&amp;'],
    ['a bang before a link', 'Go!<a href="/a">now</a>', `Go\\![now](${site}/a)`],
    ['a closing hash', '<h2>Issue #</h2>', '## Issue \\#'],
  ]);
});

describe('links', () => {
  itWrites([
    ['relative', '<a href="../b?x=1#c">t</a>', `[t](${site}/b?x=1#c)`],
    [
      'spaces and parentheses',
      '<a href="/a b)">t</a> <a href="/c_(d)">u</a>',
      `[t](${site}/a%20b%29) [u](${site}/c_(d))`,
    ],
    ['its own label', '<a href="https://a.org">https://a.org</a>', '<https://a.org>'],
    [
      'scripts and data',
      '<a href=" JaVa\nScript:x()">a</a> <a href="data:text/html,x">b</a> <a href="#">c</a>',
      'a b c',
    ],
    ['without a label', 'a <a href="/b"><svg></svg></a>', 'a'],
    ['inside code', '<code><a href="/f">f()</a></code>', `[\`f()\`](${site}/f)`],
    [
      'around a card',
      '<a href="/c"><div>New</div><h3>Title</h3><p>More</p></a>',
      `New\n\n### [Title](${site}/c)\n\nMore`,
    ],
    [
      'around plain blocks',
      '<a href="/c"><div>Sale</div><div>A rather long name</div></a>',
      `Sale\n\n[A rather long name](${site}/c)`,
    ],
    [
      'permalinks',
      '<h2>A<a class="headerlink" href="#a">¶</a></h2><h2><a href="#b">#</a>B</h2><h2><a href="#c">C</a></h2>',
      '## A\n\n## B\n\n## C',
    ],
  ]);
  it('stay relative without a base', () => {
    expect(layOut(blocksOf('<a href="a b.html">t</a> <a href="javascript:x">u</a>', null))).toBe('[t](a%20b.html) u');
  });
});

describe('images', () => {
  const real = `![A](${site}/real.jpg)`;
  itWrites([
    ['data-src', '<img alt=A src="data:image/gif;base64,R0" data-src="/real.jpg">', real],
    ['data-lazy-src', '<img alt=A src="/blur.jpg" data-lazy-src="/real.jpg">', real],
    ['an unknown attribute', '<img alt=A src="/img/placeholder.png" data-big="/real.jpg">', real],
    ['the largest in a srcset', '<img alt=A srcset="/s.jpg 300w,/real.jpg 900w, /m.jpg 600w">', real],
    ['commas in a srcset', '<img alt=A data-srcset="/w_1,h_2/a.jpg 2x, /b.jpg">', `![A](${site}/w_1,h_2/a.jpg)`],
    ['a lazy srcset over a blur', '<img alt=A src="/blur.jpg" data-srcset="/real.jpg 800w">', real],
    ['AMP', '<amp-img alt=A src="/real.jpg"><noscript><img alt=A src="/real.jpg"></noscript></amp-img>', real],
    ['a picture', '<picture><source srcset="/real.jpg"><img alt=A></picture>', real],
    ['a noscript fallback', '<img alt=A src="data:,"><noscript><img alt=A src="/real.jpg"></noscript>', real],
    [
      'a fallback that repeats',
      '<img alt=A data-src="/real.jpg"><noscript><img alt=A src="/real.jpg"></noscript>',
      real,
    ],
    [
      'trackers and spacers',
      'a<img src="/t?id=1" width=1 height=1><img src="/spacer.gif"><img src="data:image/png;base64,AA">',
      'a',
    ],
    ['emoji', 'ok <img class="emoji" alt="🎉" src="/e.png">', 'ok 🎉'],
    ['a caption', '<figure><img alt=A src="/real.jpg"><figcaption>Below</figcaption></figure>', `${real}\n\nBelow`],
  ]);
});

describe('plain text', () => {
  it.each([
    ['<p>a <b>b</b> <a href="/c">c</a><img alt="no" src="/i.png"></p>', 'a b c'],
    ['<span>Price</span><span>$10</span><span>In stock</span>', 'Price $10 In stock'],
    ['<a href="/a">news</a><a href="/b">sport</a><button>go</button>', 'news sport go'],
    [
      '<span>T</span><span>he</span> <span>wo</span><span>rd</span> Java<b>Script</b> <span>$</span><span>9</span><span>.99</span>',
      'The word JavaScript $9.99',
    ],
    ['10<sup>7</sup> m<sup>2</sup>', '10^7 m2'],
    [
      '<i class="material-icons">home</i>Start<select><option>x</select><textarea>y</textarea><iframe>z</iframe>',
      'Start',
    ],
    ['取り込み、\n  翌朝\n<span>外へ</span><span>出す</span> and\nmore', '取り込み、翌朝外へ出す and more'],
    ['한국어\n문장', '한국어 문장'],
    ['<ruby>親<rp>(</rp><rt>おや</rt><rp>)</rp></ruby>鳥', '親鳥'],
    ['ﾃﾞｰﾀ <code>ﾃﾞｰﾀ</code>', 'データ ﾃﾞｰﾀ'],
    [
      '森<img class="gaiji" src="/g.png" alt="※(「區＋鳥」、U+9DD7)">外<span class="notes">［＃改ページ］</span>',
      '森鷗外',
    ],
    [
      '<img class="gaiji" src="/g.png" alt="※(「てへん＋劣」、第3水準1-84-77)">る',
      '※(「てへん＋劣」、第3水準1-84-77)る',
    ],
    ['a\u200bb\u00adc\u202ed\u{e0041}\u{e0042}e\u200d\ufe01\ufe02f', 'abcdef'],
    ['👩\u200d💻 ❤\ufe0f می\u200cخواهم 葛\u{e0100}', '👩\u200d💻 ❤\ufe0f می\u200cخواهم 葛\u{e0100}'],
    [
      '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}🏴\u{e0068}\u{e0069}\u{e007f}',
      '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}🏴',
    ],
    ['a\x1b[31mb\x07<pre>c\x1b]0;title\x07\x1b[0md</pre>', 'ab\n\ncd'],
  ])('of %j', (html, text) => expect(textOf(html)).toBe(text));
});
