/**
 * Makes a corpus set from manuals in Debian's documentation packages. Each generator's own container is the label,
 * which makes these the only training pages that are long, dense with links and labelled to the last line.
 *
 *   npx tsx training/manuals.ts /usr/share OUT/manuals
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { htmlPage } from '../src/extract/html-page.js';
import { layOut } from '../src/markdown/lay-out.js';
import { shuffled } from './random.js';

/** By package. `site` only groups the pages into folds. */
const MANUALS = {
  'postgresql-doc-15': [
    {
      folder: 'doc/postgresql-doc-15/html',
      site: 'postgresql.org/docs',
      selector: 'body > div',
      exclude: '.navheader, .navfooter',
    },
  ],
  'python3.11-doc': [{ folder: 'doc/python3.11/html/library', site: 'docs.python.org/3', selector: 'div.body' }],
  'git-doc': [{ folder: 'doc/git-doc', site: 'git-scm.com/docs', selector: '#header, #content' }],
  'apache2-doc': ['ja', 'ko'].map((language) => ({
    folder: `doc/apache2-doc/manual/${language}/vhosts`,
    site: 'httpd.apache.org/docs',
    selector: '#page-content',
    exclude: '.toplang, #quickview, .top',
  })),
  'debian-handbook': ['ja-JP', 'de-DE', 'zh-CN'].map((language) => ({
    folder: `doc/debian-handbook/html/${language}`,
    site: 'debian-handbook.info/browse',
    selector: 'body > div:not(#banner)',
  })),
};
const PAGES_PER_MANUAL = 8;

const [share, out] = process.argv.slice(2);
mkdirSync(out, { recursive: true });
for (const [name, manuals] of Object.entries(MANUALS)) {
  for (const [position, { folder, site, ...options }] of manuals.entries()) {
    if (!existsSync(join(share, folder))) throw new Error(`Install ${name}: ${join(share, folder)} is missing.`);
    const files = readdirSync(join(share, folder), { withFileTypes: true }).filter(
      (file) => file.isFile() && file.name.endsWith('.html'),
    );
    for (const file of shuffled(files.map((entry) => entry.name).sort(), position).slice(0, PAGES_PER_MANUAL)) {
      const html = readFileSync(join(share, folder, file));
      const text = layOut(htmlPage(html, options).blocks, 'text');
      const path = join(out, `${name}-${position}-${file.slice(0, -'.html'.length)}`);
      writeFileSync(`${path}.html.gz`, gzipSync(html));
      writeFileSync(`${path}.json`, JSON.stringify({ url: `https://${site}/${file}`, type: 'documentation', text }));
    }
  }
}
