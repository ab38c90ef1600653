const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

/** Pages that take a careless parser quadratic time or memory. Each is of size `n`, and ends in the text "end". */
export const hostilePages = {
  'nested blocks': (n) => `${'<div>'.repeat(n)}end${'</div>'.repeat(n)}`,
  'nested tables': (n) => `${'<table><td>'.repeat(n)}end`,
  'nested lists': (n) => `${'<ul><li>'.repeat(n)}end`,
  'nested formatting': (n) => `${numbered(n, (index) => `<b id=${index}>`)}end`,
  'nested templates': (n) => `${'<template>'.repeat(n)}${'</template>'.repeat(n)}end`,
  'nested SVG with stray end tags': (n) => `<svg>${'<g>'.repeat(n)}${'</x>'.repeat(n)}</svg>end`,
  'a paragraph out of scope': (n) => `<p><button>${'<span>'.repeat(n)}${'<div></div>'.repeat(n)}end`,
  'list items under a deep nest': (n) => `${'<div>'.repeat(n)}${'<li></li><dd></dd>'.repeat(n)}end`,
  'end tags out of scope': (n) =>
    `<h1><li><x><b><object>${'<span>'.repeat(n)}${'</h2></li></x></b></td></p>'.repeat(n)}end`,
  siblings: (n) => `${'<p>x</p>'.repeat(n)}end`,
  'distinct names': (n) => `${numbered(n, (index) => `<x-${index}></y-${index}>`)}end`,
  attributes: (n) => `<p ${numbered(n * 10, (index) => `a${index}=1 `)}>end`,
  'repeated body tags': (n) => `${numbered(n, (index) => `<body a${index}>`)}end`,
  'formatting reopened in every paragraph': (n) =>
    `<p>${numbered(n, (index) => `<b id=${index}>`)}${'<p>x'.repeat(n)}end`,
  'a long link reopened in every paragraph': (n) => `<p><a href="${'x'.repeat(n)}">${'<p>x'.repeat(n)}end`,
  'long formatting tags compared again and again': (n) =>
    `${numbered(3, (index) => `<b id="${'x'.repeat(n * 3)}${index}">`)}<b id="${'x'.repeat(n * 3)}">${'<b></b>'.repeat(n)}end`,
  'formatting ended across a deep nest': (n) => `<b>${'<div>'.repeat(n)}${'</b>'.repeat(n)}end`,
  'links inside links': (n) => `${'<a><div>'.repeat(n)}end`,
  'forms ended across a deep nest': (n) => `${'<form><div></form>'.repeat(n)}end`,
  'content moved out of a table': (n) => `<table>${'x<b><p>y</b></p>'.repeat(n)}end`,
  'text between comments': (n) => `${'&amp;<!---->'.repeat(n)}end`,
  'unclosed CDATA': (n) => `${'<![CDATA[>'.repeat(n)}end`,
  'self-closed scripts': (n) => `${'<script/></a>'.repeat(n)}end`,
  'scripts that open comments': (n) => `${'<script><!--</script>'.repeat(n)}end`,
  'an unclosed comment': (n) => `end${'<!-- >'.repeat(n)}`,
  'an unclosed tag': (n) => `end${'<a '.repeat(n)}`,
  'an unclosed quote': (n) => `end<a href="${'<p>x'.repeat(n)}`,
  'angle brackets': (n) => `${'<'.repeat(n * 10)} end`,
};
