import { describe, expect, it } from 'vitest';
import { blocksOf, itWrites, textOf } from './convert.js';

const table = (header: string, ...rows: string[]) => {
  const line = (cells: string) =>
    `|${cells
      .split(',')
      .map((cell) => (cell ? ` ${cell} |` : ' |'))
      .join('')}`;
  return [
    line(header),
    line(
      header
        .replace(/[^,]*(,|$)/g, '$1')
        .split(',')
        .map(() => '---')
        .join(),
    ),
    ...rows.map(line),
  ].join('\n');
};

describe('a data table', () => {
  itWrites([
    [
      'with a caption',
      '<table><caption>Fares</caption><tr><th>a<th>b<tr><td>1<td>2</table>',
      `Fares\n\n${table('a,b', '1,2')}`,
    ],
    ['with one column', '<table><thead><tr><th>a<tbody><tr><td>1</table>', table('a', '1')],
    [
      'with a table in a cell',
      '<table><tr><th>a<th>b<tr><td>1<td><table><tr><td>x<td>y</table></table>',
      table('a,b', '1,x y'),
    ],
    ['with no header', '<table><tr><td>Beam<td>1.4<tr><td>Mass<td>58</table>', table(',', 'Beam,1.4', 'Mass,58')],
    ['with row headers', '<table><tr><th>Beam<td>1.4<tr><th>Mass<td>58</table>', table(',', 'Beam,1.4', 'Mass,58')],
    ['with a bold first row', '<table><tr><td><b>a</b><td><b>b</b><tr><td>c<td>d</table>', table('a,b', 'c,d')],
    [
      'with words over numbers',
      '<table><tr><td>Name<td>Age<tr><td>Al<td>3<tr><td>Bo<td>4</table>',
      table('Name,Age', 'Al,3', 'Bo,4'),
    ],
    [
      'with spans',
      '<table><tr><th>a<th>b<th>c<tr><td rowspan=2>x<td>1<td>2<tr><td>3<td>4<tr><td colspan=2>y<td>5</table>',
      table('a,b,c', 'x,1,2', 'x,3,4', 'y,,5'),
    ],
    [
      'with stacked headers',
      '<table><tr><th rowspan=2>Line<th colspan=2>Fare<tr><th>Adult<th>Child<tr><td>A<td>2<td>1</table>',
      table('Line,Fare / Adult,Fare / Child', 'A,2,1'),
    ],
    [
      'with a group under the header',
      '<table><tr><th>a<th>b<tr><th colspan=2>Group<tr><td>1<td>2</table>',
      table('a,b', 'Group,', '1,2'),
    ],
    [
      'with its footer first',
      '<table><thead><tr><td>a<td>b<tfoot><tr><td>sum<td>3<tbody><tr><td>x<td>3</table>',
      table('a,b', 'x,3', 'sum,3'),
    ],
    ['with spacers', '<table><tr><th>a<th><th>b<tr><td><td><td><tr><td>1<td>&nbsp;<td>2</table>', table('a,b', '1,2')],
    [
      'with pipes',
      '<table><tr><th>a<th>b<tr><td>x|y<td><code>p|q</code> <code>\\|</code></table>',
      table('a,b', 'x\\|y,`p\\|q` <code>\\\\\\|</code>'),
    ],
    [
      'with blocks in cells',
      '<table><tr><th>a<th>b<tr><td><p>x<p>y<td><ul><li>p<li>q</ul></table>',
      table('a,b', 'x<br>y,- p<br>- q'),
    ],
    [
      'with absurd spans',
      '<table><tr><th>a<th>b<tr><td rowspan=1000000000>x<td colspan=1000000000>y<tr><td>z</table>',
      table('a,b', 'x,y', 'x,z'),
    ],
    [
      'made with ARIA',
      '<div role=table><div role=row><span role=columnheader>a</span><span role=columnheader>b</span></div><div role=row><span role=cell>1</span><span role=cell>2</span></div></div>',
      table('a,b', '1,2'),
    ],
  ]);

  it('has each cell once in its text', () => {
    expect(textOf('<table><tr><th>a<th>b<tr><td rowspan=2>x<td>1<br>2<tr><td>3</table>')).toBe('a\tb\nx\t1 2\n3');
  });
});

describe('a layout table is unwrapped', () => {
  it.each([
    ['one row', '<tr><td>a<td>b'],
    ['one column', '<tr><td>a<tr><td>b'],
    ['a page', '<tr><td>a<td><h1>b</h1><tr><td>c<td>d'],
    ['a thread', '<tr><th>Author<th>Message<tr><td>al<td><div class="postbody">Hi</div>'],
    ['long prose', `<tr><td>a<td>${'word '.repeat(200)}<tr><td>c<td>d`],
    ['icons beside text', '<tr><td><img src="/a.png"><td>b<tr><td><img src="/a.png"><td>d'],
    ['listings side by side', '<tr><th>Bad<th>Good<tr><td><pre>a\nb</pre><td><pre>c\nd</pre>'],
  ])('%s', (_, rows) => {
    const kinds = blocksOf(`<table>${rows}</table>`).map(({ kind }) => kind);
    expect(kinds.length).toBeGreaterThan(1);
    expect(kinds).not.toContain('table');
  });
});
