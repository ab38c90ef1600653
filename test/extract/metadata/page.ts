import { htmlPage } from '../../../src/extract/html-page.js';

const PROSE = `<p>The building is a quarter of a mile long and barely wider than a bus, and the workers cross it by
  bicycle. Rope is still laid here in single lengths, on machines that are older than anyone who tends them.</p>`;

export const meta = (name, content) => `<meta name="${name}" content="${content}">`;
export const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

/** The metadata of a page whose article is its main content, so that no test depends on the model's weights. */
export function metadataOf({
  head = '',
  lang = '',
  headline = '<h1>Inside the ropewalk</h1>',
  top = '',
  body = PROSE.repeat(3),
  bottom = '',
  ...options
}) {
  const html = `<html lang="${lang}"><head>${head}</head><body><article>${headline}${top}${body}${bottom}</article>`;
  return htmlPage(html, { url: 'https://www.courier.test/features/ropewalk', selector: 'article', ...options })
    .metadata;
}
