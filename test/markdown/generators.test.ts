import { describe } from 'vitest';
import { itWrites } from './convert.js';

const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;

describe('a listing', () => {
  itWrites([
    [
      'from Doxygen',
      '<div class="fragment"><div class="line">a</div>\n<div class="line">  b</div></div>',
      fenced('a\n  b'),
    ],
    [
      'from Quill',
      '<div class="ql-code-block-container"><div class="ql-code-block">a</div><div class="ql-code-block">b</div></div>',
      fenced('a\nb'),
    ],
    ['styled by utility classes', '<div class="font-mono whitespace-pre">a\n  b</div>', fenced('a\n  b')],
    ['of bare lines in a named box', '<div class="code">a*b<br>c</div>', fenced('a*b\nc')],
    ['in a paragraph', '<p style="font-family:monospace;white-space:pre-wrap">a\n b</p>', fenced('a\n b')],
    ['of sample output', '<div><samp>a<br>b</samp></div>', fenced('a\nb')],
    ['between paragraphs', '<p>x</p><code>a\nb</code><p>y</p>', `x\n\n${fenced('a\nb')}\n\ny`],
    ['between other blocks', '<h2>x</h2><code>a\nb</code><ul><li>y</ul>', `## x\n\n${fenced('a\nb')}\n\n- y`],
    [
      'with a column for signs',
      '<table><tr><td class="ln">7<td></td><td class="src">a<tr><td class="ln">8<td></td><td class="src">  b</table>',
      fenced('a\n  b'),
    ],
    [
      'in a table that is called source',
      '<table class="source"><tr><th>7<td><code>a</code><tr><th>8<td><code>  b</code></table>',
      fenced('a\n  b'),
    ],
    [
      'is not a table of numbered names',
      '<table><tr><td>0<td><code>OK</code><tr><td>1<td><code>FAILED</code></table>',
      '| | |\n| --- | --- |\n| 0 | `OK` |\n| 1 | `FAILED` |',
    ],
    ['under its language', '<div><span>js</span><pre class="language-js">a</pre></div>', fenced('a', 'js')],
    [
      'under its file name',
      '<div><span>a.js</span><pre class="language-js">a</pre></div>',
      `a.js\n\n${fenced('a', 'js')}`,
    ],
    ['beside unnamed line numbers', '<div><div>7<br>8</div><pre>a\nb</pre></div>', fenced('a\nb')],
    ['beside other numbers', '<div><div>7 9</div><pre>a\nb</pre></div>', `7 9\n\n${fenced('a\nb')}`],
    [
      'with a numbered row for each line',
      '<table><tr><td>1<td><pre>a</pre><tr><td>2<td><pre>b</pre></table>',
      fenced('a\nb'),
    ],
    [
      'with an empty line from Prism for React',
      '<pre><span class="token-line">a<br></span><span class="token-line"><span style="display:inline-block">\n</span><br></span><span class="token-line">b<br></span></pre>',
      fenced('a\n\nb'),
    ],
    ['with a power', '<pre>2<sup>31</sup></pre><p><code>10<sup>-3</sup></code></p>', `${fenced('2^31')}\n\n\`10^-3\``],
    [
      'is not an article in a box that is named like an editor',
      '<div class="cm-content"><div><h2>Locks</h2></div></div><div class="cm-content"><p>Seven</p></div>',
      '## Locks\n\nSeven',
    ],
    ['is not prose that keeps its spacing', '<p style="white-space:pre-wrap">a\nb</p>', 'a  \nb'],
  ]);
});

describe('a table', () => {
  itWrites([
    [
      'whose header spans too many rows',
      '<table><thead><tr><th rowspan="2">Stop<th>Fare</thead><tbody><tr><td>Mill<td>2</table>',
      '| Stop | Fare |\n| --- | --- |\n| Mill | 2 |',
    ],
    [
      'of short cells, half of whose rows open a group',
      '<table><tr><td>Hull<tr><td>Beam<td>1.4<tr><td>Rig<tr><td>Mast<td>5</table>',
      '| | |\n| --- | --- |\n| Hull | |\n| Beam | 1.4 |\n| Rig | |\n| Mast | 5 |',
    ],
  ]);
});

describe('a picture', () => {
  const picture = (address) => `![A](https://example.org/${address})`;
  itWrites([
    ['behind a thumbnail', '<img class="lazyload" src="/s.jpg" srcset="/a.jpg 900w" alt="A">', picture('a.jpg')],
    ['with no extension', '<img src="/1px.png" data-full-url="/media/7" alt="A">', picture('media/7')],
    ['with a width to fill in', '<img src="/empty.gif" data-big="/a_{width}.jpg" alt="A">', picture('a_1080.jpg')],
    ['with a stand-in for errors', '<img class="lazy" src="/a.jpg" data-fallback="/x.jpg" alt="A">', picture('a.jpg')],
  ]);
});

describe('running text', () => {
  itWrites([
    [
      'with raised and lowered classes',
      'm<span class="sup">2</span> H<span class="subscript">2</span>',
      'm<sup>2</sup> H<sub>2</sub>',
    ],
    ['in Japanese, broken at a dash or an ellipsis', '<p>そして\n……朝\n――晴れ</p>', 'そして……朝――晴れ'],
    [
      'with a drawing beside its MathML',
      '<p>So <span><math><mi>x</mi></math></span><span aria-hidden="true">x</span> grows</p>',
      'So $x$ grows',
    ],
    [
      'with a bracketed mark that leads to an encoded name',
      '<p>Slow<a href="#%E6%B3%A8">[1]</a></p><ol><li id="注">By a minute.</li></ol>',
      'Slow[^1]\n\n[^1]: By a minute.',
    ],
    [
      'with digits raised by a style',
      '10<span style="position:relative;top:-.5em;font-size:75%">7</span> 10<span class="align-super">6</span>',
      '10<sup>7</sup> 10<sup>6</sup>',
    ],
    [
      'with readings in spans',
      '<span class="ruby"><span>昆虫</span><span class="rt">こんちゅう</span></span>を',
      '昆虫を',
    ],
    ['on a control with a sign', '<h3><button>Why?<span aria-hidden="true">+</span></button></h3>', '### Why?'],
    [
      'with marks that have no links',
      '<p>10<sup>1</sup> slow<sup>1</sup> and old.<sup>2</sup></p><div class="endnotes"><ol><li>A</li><li>B</li></ol></div>',
      '10<sup>1</sup> slow[^1] and old.[^2]\n\n[^1]: A\n[^2]: B',
    ],
    [
      'with fewer raised numbers than notes',
      '<p>Slow<sup>1</sup></p><ol class="footnotes"><li>A</li><li>B</li></ol>',
      'Slow<sup>1</sup>\n\n1. A\n2. B',
    ],
    [
      'in a flat list from Quill',
      '<ol><li data-list="bullet">a<li data-list="bullet" class="ql-indent-1">b<li data-list="bullet" class="ql-indent-2">c<li data-list="bullet">d</ol>',
      '- a\n  - b\n    - c\n- d',
    ],
    [
      'in lists that state their levels, nested or not',
      '<ul><li aria-level="1">a<li aria-level="2">b<li aria-level="1">c<ul><li aria-level="2">d<li aria-level="2">e</ul></ul>',
      '- a\n  - b\n- c\n  - d\n  - e',
    ],
    ['on tabs that are custom elements', '<sl-tab>npm</sl-tab><sl-tab>yarn</sl-tab>', 'npm yarn'],
    ['with a formula from Tiptap', 'So <span data-type="inline-math" data-latex="z_1"></span> grows', 'So $z_1$ grows'],
    ['in a list indented by an empty item', '<ul><li>a</li><li><ul><li>b</li></ul></li></ul>', '- a\n  - b'],
    [
      'on a card, linked by its title',
      '<a href="/s"><div>Two days in the workshop</div><div class="card-title">Stool</div></a>',
      'Two days in the workshop\n\n[Stool](https://example.org/s)',
    ],
  ]);
});
