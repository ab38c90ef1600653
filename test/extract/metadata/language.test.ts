import { expect, it } from 'vitest';
import { meta, metadataOf } from './page.js';

const JAPANESE = '<p>岸壁の工事で休んでいた朝市が、今週の日曜日から元の場所に戻りました。</p>';

it.each([
  [{ lang: 'de-AT' }, 'de'],
  [{ lang: 'jp' }, 'ja'],
  [{ head: meta('og:locale', 'fr_FR') }, 'fr'],
  [{ contentLanguage: 'nl' }, 'nl'],
  [{ contentLanguage: 'de, en' }, 'en'],
  [{ lang: '{{lang}}' }, 'en'],
  [{ lang: 'en', body: JAPANESE, headline: '' }, 'ja'],
])('the language of %j is %s', (page, language) => {
  expect(metadataOf(page).language).toBe(language);
});

it.each([
  ['ja', JAPANESE],
  ['zh', '港口的早市将在这个星期日重新开放，我们可以坐车去。'],
  ['ko', '항구의 아침 시장이 이번 일요일에 다시 열립니다.'],
  ['de', 'Der Markt ist wieder geöffnet, und er wird auch im Winter nicht geschlossen.'],
  ['fr', 'Le marché du port rouvre dimanche, et les habitants pourront y acheter du poisson frais toute la matinée.'],
  ['nl', 'De markt in de haven gaat zondag weer open, en de bewoners kunnen er de hele ochtend verse vis kopen.'],
  ['ru', 'Утренний рынок снова откроется в порту в это воскресенье, и на него можно будет приехать на автобусе.'],
  [null, 'Rope 42'],
])('detects %s when none is declared', (language, body) => {
  expect(metadataOf({ headline: '', body }).language).toBe(language);
});
