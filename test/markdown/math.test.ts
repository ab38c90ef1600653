import { describe } from 'vitest';
import { itWrites } from './convert.js';

const mathMl = (attributes = '') =>
  `<math ${attributes}><semantics><msup><mi>x</mi><mn>2</mn></msup><annotation encoding="application/x-tex">x^2</annotation></semantics></math>`;
const katex = (attributes = '') =>
  `<span class="katex"><span class="katex-mathml">${mathMl(attributes)}</span><span class="katex-html">x2</span></span>`;
const inline = 'a $x^2$ b';
const display = '$$\nx^2\n$$';

describe('a formula is TeX, once', () => {
  itWrites([
    ['KaTeX', `a ${katex()} b`, inline],
    ['KaTeX, displayed', `<p><span class="katex-display">${katex('display="block"')}</span></p>`, display],
    [
      'MathJax 2',
      'a <span class="MathJax_Preview">x2</span><span class="MathJax"><nobr>x2</nobr></span><script type="math/tex">x^2</script> b',
      inline,
    ],
    [
      'MathJax 2, displayed',
      '<div class="MathJax_Display">x2</div><script type="math/tex; mode=display">x^2</script>',
      display,
    ],
    [
      'MathJax 3',
      'a <mjx-container><mjx-math>x2</mjx-math><mjx-assistive-mml><math><msup><mi>x</mi><mn>2</mn></msup></math></mjx-assistive-mml></mjx-container> b',
      inline,
    ],
    [
      'MediaWiki',
      'a <span class="mwe-math-element"><span><math alttext="{\\displaystyle x^2}"><mi>x</mi></math></span><img src="/m.svg" alt="x^2"></span> b',
      inline,
    ],
    [
      'Sphinx and Pandoc',
      'a <span class="math inline">\\(x^2\\)</span> b<div class="math">\\[x^2\\]</div>',
      `${inline}\n\n${display}`,
    ],
    ['GitHub', 'a <math-renderer class="js-inline-math">$x^2$</math-renderer> b', inline],
    ['Zenn', 'a <embed-katex><eq>x^2</eq></embed-katex> b', inline],
    ['an image', 'a <img class="latex" src="/latex.php?latex=x" alt="x^2"> b', inline],
    [
      'bare MathML',
      '<math><mfrac><mrow><mi>π</mi><mi>r</mi></mrow><msqrt><msub><mi>a</mi><mn>10</mn></msub></msqrt></mfrac><mo>≤</mo><mi>sin</mi><mi>y</mi></math>',
      '$\\frac{\\pi r}{\\sqrt{a_{10}}}\\leq\\sin y$',
    ],
    ['raw, inline', 'a $a_{1} * b_{2}$ and \\(c_i\\) *', 'a $a_{1} * b_{2}$ and $c_i$ \\*'],
    ['raw, over several lines', '<p>$$<br>a_1 \\\\<br>- b_1<br>$$</p>', '$$\na_1 \\\\ - b_1\n$$'],
    [
      'raw, an environment',
      '<p>\\begin{align} a_1 &amp;= 2 \\end{align}</p>',
      '$$\n\\begin{align} a_1 &= 2 \\end{align}\n$$',
    ],
    ['plain, where the page renders TeX', '<script src="/mathjax.js"></script>a <b>\\(n\\)</b>', 'a **$n$**'],
  ]);
});

describe('what is not a formula', () => {
  itWrites([
    ['prices', '$5 for *one*, $6 for two', '$5 for \\*one\\*, $6 for two'],
    ['an article about mathematics', '<div class="math"><p>One</p><p>Two</p></div>', 'One\n\nTwo'],
    ['HTML smuggled in TeX', '$\\alpha &lt;img src=x&gt;$ a', '$\\alpha < img src=x>$ a'],
  ]);
});
