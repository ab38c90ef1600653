import { describe, expect, it } from 'vitest';
import { blocksOf, itWrites } from './convert.js';

describe('a listing loses its debris', () => {
  const lines = ['if a:', '', '  b(1)'];
  const each = (wrap: (line: string, number: number) => string, glue = '') =>
    lines.map((line, index) => wrap(line, index + 1)).join(glue);
  const code = lines.join('\n');
  it.each([
    ['bare', `<pre>\n\n${code}\n</pre>`],
    ['breaks', `<pre>${lines.join('<br>')}</pre>`],
    ['Pygments, inline', `<pre>${each((line, n) => `<span class="linenos">${n}</span>${line}`, '\n')}</pre>`],
    [
      'Pygments, table',
      `<table class="highlighttable"><tr><td class="linenos"><div><pre>1\n2\n3</pre></div></td><td class="code"><div><pre>${code}</pre></div></td></tr></table>`,
    ],
    [
      'Chroma, inline',
      `<pre><code>${each((line, n) => `<span class="line"><span class="ln">${n}</span><span class="cl">${line}\n</span></span>`)}</code></pre>`,
    ],
    [
      'Chroma, styled',
      `<pre><code>${each((line, n) => `<span style="display:flex"><span style="user-select:none">${n}</span><span>${line}\n</span></span>`)}</code></pre>`,
    ],
    [
      'Chroma, table',
      `<table><tr><td class="lntd"><pre><code><span class="lnt">1\n</span></code></pre></td>\n<td class="lntd"><pre><code>${code}</code></pre></td></tr></table>`,
    ],
    [
      'Rouge',
      `<pre><code><table><tbody><tr><td class="rouge-gutter gl"><pre class="lineno">1\n2\n3\n</pre></td><td class="rouge-code"><pre>${code}\n</pre></td></tr></tbody></table></code></pre>`,
    ],
    ['Shiki', `<pre><code>${each((line) => `<span class="line">${line}</span>`, '\n')}</code></pre>`],
    ['Shiki without newlines', `<pre><code>${each((line) => `<span class="line">${line}</span>`)}</code></pre>`],
    ['rehype-pretty-code', `<pre><code>${each((line) => `<span data-line="">${line}</span>`)}</code></pre>`],
    ['Docusaurus', `<pre><code>${each((line) => `<span class="token-line">${line}<br></span>`)}</code></pre>`],
    [
      'Expressive Code',
      `<pre><code>${each((line, n) => `<div class="ec-line"><div class="gutter"><div class="ln">${n}</div></div><div class="code">${line || '\n'}</div></div>`)}</code></pre>`,
    ],
    [
      'Gatsby',
      `<pre><code><span class="gatsby-highlight-code-line">if a:</span>\n\n<span class="gatsby-highlight-code-line">  b(1)</span></code></pre>`,
    ],
    [
      'Prism',
      `<pre class="line-numbers"><code>${code}<span class="line-numbers-rows"><span></span></span></code><button>Copy</button></pre>`,
    ],
    [
      'highlight.js',
      `<pre><code><table class="hljs-ln">${each((line, n) => `<tr><td class="hljs-ln-line hljs-ln-numbers"><div>${n}</div></td><td class="hljs-ln-code">${line}</td></tr>`)}</table></code></pre>`,
    ],
    [
      'react-syntax-highlighter',
      `<pre><code>${each((line, n) => `<span class="comment linenumber">${n}</span>${line}`, '\n')}</code></pre>`,
    ],
    ['Prettify', `<pre><ol class="linenums">${each((line) => `<li>${line}</li>`)}</ol></pre>`],
    [
      'a gist',
      `<table class="highlight">${each((line) => `\n <tr>\n  <td class="blob-num"></td>\n  <td class="blob-code">${line || '\n'}</td>\n </tr>`)}</table>`,
    ],
    [
      'SyntaxHighlighter',
      `<div class="syntaxhighlighter"><div class="toolbar"><a>?</a></div><table><tr><td class="gutter">${each((_, n) => `<div class="line">${n}</div>`)}</td><td class="code"><div>${each((line) => `<div class="line"><code>${line.replaceAll(' ', '&nbsp;')}</code></div>`)}</div></td></tr></table></div>`,
    ],
    [
      'Crayon',
      `<table><tr><td class="crayon-nums"><div>1</div></td><td class="crayon-code"><div class="crayon-pre">${each((line) => `<div class="crayon-line">${line}</div>`)}</div></td></tr></table>`,
    ],
    [
      'CodeMirror 5',
      `<div class="CodeMirror-code">${each((line, n) => `<div><div class="CodeMirror-gutter-wrapper"><div>${n}</div></div><pre>${line}</pre></div>`)}</div>`,
    ],
    ['CodeMirror 6', `<div class="cm-content">${each((line) => `<div class="cm-line">${line || '<br>'}</div>`)}</div>`],
    [
      'an editor’s paste',
      `<div style="font-family: Consolas, monospace; white-space: pre">${each((line) => (line ? `<div>${line}</div>` : '<br>'))}</div>`,
    ],
    ['a gutter beside it', `<div><div class="line-numbers"><span>1</span><span>2</span></div><pre>${code}</pre></div>`],
    [
      'a row for each line',
      `<table>${each((line, n) => `<tr><td class="line-number">${n}</td><td><code>${line}</code></td></tr>`)}</table>`,
    ],
    ['a styled span', `<span style="white-space: pre">${code}</span>`],
    ['styled code', `<p><code style="white-space:pre">${code}</code></p>`],
    ['code with breaks', `<p><code>${lines.join('<br>').replaceAll(' ', '&nbsp;')}</code></p>`],
  ])('%s', (_, html) => expect(blocksOf(html).map(({ markdown }) => markdown)).toEqual([`\`\`\`\n${code}\n\`\`\``]));
});

describe('a listing’s language', () => {
  it.each([
    ['<pre><code class="hljs language-c++">x</code></pre>', 'c++'],
    ['<pre class="prettyprint lang-go">x</pre>', 'go'],
    ['<pre class="brush: js; gutter: false">x</pre>', 'js'],
    ['<pre class="sourceCode haskell"><code>x</code></pre>', 'haskell'],
    ['<pre lang="ruby">x</pre>', 'ruby'],
    ['<pre data-language="TOML">x</pre>', 'toml'],
    ['<div class="highlight-python notranslate"><div class="highlight"><pre>x</pre></div></div>', 'python'],
    ['<div class="highlight highlight-source-shell"><pre>x</pre></div>', 'shell'],
    ['<div class="code-frame" data-lang="swift"><div><pre>x</pre></div></div>', 'swift'],
    ['<div class="mw-highlight mw-highlight-lang-lua"><pre>x</pre></div>', 'lua'],
    ['<div class="lang-en"><pre class="listing">x</pre></div>', ''],
    ['<pre><code class="language-plaintext">x</code></pre>', ''],
  ])('%s', (html, language) => expect(blocksOf(html)[0].markdown).toBe(`\`\`\`${language}\nx\n\`\`\``));
});

describe('a listing keeps', () => {
  itWrites([
    ['its own fences', '<pre>```\na\n```</pre>', '````\n```\na\n```\n````'],
    [
      'numbers that are code',
      '<pre><span class="num">1</span> + <span class="hljs-number">2</span>\n<span class="line">3</span></pre>',
      '```\n1 + 2\n3\n```',
    ],
    [
      'tokens named like clutter',
      '<pre><span class="token toolbar">a</span><span class="comment">#b</span></pre>',
      '```\na#b\n```',
    ],
    ['its indentation in a list', '<ol><li>Run<pre>a\n\n b</pre></ol>', '1. Run\n\n   ```\n   a\n\n    b\n   ```'],
  ]);
});
