import { describe } from 'vitest';
import { itWrites } from './convert.js';

const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;
const row = (cell) => `<table><tr><th>Plan</th><th>Backup</th></tr><tr><td>Free</td><td>${cell}</td></tr></table>`;
const written = (cell) => `| Plan | Backup |\n| --- | --- |\n| Free | ${cell} |`;

describe('listings', () => {
  itWrites([
    [
      'with the gutter after them',
      '<div><pre>a\nb</pre><div class="line-numbers-wrapper"><span>1</span><br><span>2</span></div></div>',
      fenced('a\nb'),
    ],
    [
      'in an editor with a gutter',
      '<div><div class="cm-gutters"><div>1</div></div><div class="cm-content"><div class="cm-line">a</div></div></div>',
      fenced('a'),
    ],
    [
      'with a toolbar inside the pre',
      '<pre><div><span>python</span><button>Copy code</button></div><div><code class="language-python">a</code></div></pre>',
      fenced('a', 'python'),
    ],
    ['made of list items', '<div class="geshi"><ol><li>a*b*c</li><li>&nbsp; d</li></ol></div>', fenced('a*b*c\n  d')],
    [
      'made of paragraph spans',
      '<pre><span data-selectable-paragraph>a</span><span data-selectable-paragraph>b</span></pre>',
      fenced('a\nb'),
    ],
    ['made of breaks, between paragraphs', '<p>x</p><code>a<br>b</code><p>y</p>', `x\n\n${fenced('a\nb')}\n\ny`],
  ]);
});

describe('table cells', () => {
  itWrites([
    ['with a short listing', row('<pre>a\nb</pre>'), written('`a`<br>`b`')],
    ['with a labelled drawing', row('<svg aria-label="No"><path/></svg>'), written('No')],
    ['with a titled drawing', row('<svg><title>Included</title></svg>'), written('Included')],
    ['with a tick from an icon font', row('<i class="fa fa-check"></i>'), written('✓')],
    [
      'under header cells, whatever the role',
      row('daily').replace('<table', '<table role="presentation"'),
      written('daily'),
    ],
    ['with an icon beside words', row('<i class="fa fa-check"></i> daily'), written('daily')],
  ]);
});

describe('inline markup', () => {
  itWrites([
    [
      'a note in the margin',
      '<p>Slow<span class="sidenote">By a minute. </span>and old.</p>',
      'Slow (By a minute.) and old.',
    ],
    [
      'a formula drawn by MathJax 4',
      '<p>So <mjx-container><svg><g data-latex="x^2"><g data-latex="x"></g></g></svg></mjx-container></p>',
      'So $x^2$',
    ],
    [
      'a picture behind a blurred preview',
      '<img src="/a-blur.jpg" data-big="/a.jpg" alt="A">',
      '![A](https://example.org/a.jpg)',
    ],
    [
      'a picture that is only named like a preview',
      '<img src="/a-blur.jpg" alt="A">',
      '![A](https://example.org/a-blur.jpg)',
    ],
    ['bold that is turned off', '<b style="font-weight:normal">plain</b>', 'plain'],
    [
      'a formula that is only an address',
      '<p>So <img src="https://latex.codecogs.com/svg.image?a_1+%5Cpi"></p>',
      'So $a_1+\\pi$',
    ],
  ]);
});
