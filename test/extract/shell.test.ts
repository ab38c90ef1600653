import { describe, expect, it } from 'vitest';
import { isShell } from '../../src/extract/shell.js';
import { parseHtml } from '../../src/html/parse.js';

const SCRIPT = '<script src="/bundle.js"></script>';
const FOOTER = 'Harbour Ferries runs boats to the islands all year. All rights reserved. '.repeat(5);
const ARTICLE = 'The harbour office opens at seven and closes when the last ferry has left. '.repeat(15);

const judge = (html, mainText = '') => isShell(parseHtml(html), mainText);

describe('isShell', () => {
  it.each([
    ['an empty page with a script', `<div></div>${SCRIPT}`, ''],
    ['an empty mount point beside a footer', `<div id="__next"></div><p>${FOOTER}</p>${SCRIPT}`, FOOTER],
    ['an empty main element', `<main><div class="spinner"></div></main><p>${FOOTER}</p>${SCRIPT}`, FOOTER],
    ["a framework's own element", `<app-root>Loading...</app-root><p>${FOOTER}</p>${SCRIPT}`, FOOTER],
    [
      'a heading over a list to be filled',
      `<h1>Departures from the harbour this week</h1><ul id="list"></ul>${SCRIPT}`,
      'Departures from the harbour this week',
    ],
    [
      'a notice that the extractor rejected',
      `<h1>Departures from the harbour this week</h1><p>Loading…</p>${SCRIPT}`,
      'Departures from the harbour this week',
    ],
    ['a frameset', '<frameset><frame src="a.html"></frameset>', ''],
    ['a page that is only its own frame', '<iframe src="/content.html"></iframe>', ''],
  ])('asks for a browser for %s', (_, html, mainText) => {
    expect(judge(html, mainText)).toBe(true);
  });

  it.each([
    'Loading...',
    'Loading your dashboard, please wait…',
    'Please wait while we prepare the timetable',
    'You need to enable JavaScript to run this app.',
    "We're sorry but this site doesn't work properly without JavaScript enabled.",
    'Inhalte werden geladen …',
    'Bitte aktivieren Sie JavaScript in Ihrem Browser.',
    'Für diese Seite muss JavaScript aktiviert sein.',
    'データを読み込み中です…',
    'しばらくお待ちください。',
    'このサイトを利用するにはJavaScriptを有効にしてください。',
  ])('knows the placeholder "%s"', (notice) => {
    const heading = 'Departures from the harbour this week';
    expect(judge(`<h1>${heading}</h1><p>${notice}</p>${SCRIPT}`, `${heading}\n${notice}`)).toBe(true);
  });

  it.each([
    ['a short page with no scripts', '<p>Closed today.</p>', 'Closed today.'],
    ['a placeholder that no script could fill', '<div id="root">Loading…</div>', 'Loading…'],
    ['a page whose only script is data', '<p>Closed.</p><script type="application/ld+json">{}</script>', 'Closed.'],
    [
      'a short, complete page with a script',
      `<p>The office is closed until Monday the fourth.</p>${SCRIPT}`,
      'The office is closed until Monday the fourth.',
    ],
    [
      'a short Japanese page with a script',
      `<p>本日は強風のため全便欠航します。</p>${SCRIPT}`,
      '本日は強風のため全便欠航します。',
    ],
    [
      'a short page about loading',
      `<h1>Loading bays</h1><p>Lorries use bay four after six.</p>${SCRIPT}`,
      'Loading bays\nLorries use bay four after six.',
    ],
    [
      'an article whose comments load later',
      `<p>${ARTICLE}</p><div id="app">Loading…</div>${SCRIPT}`,
      `${ARTICLE}\nLoading…`,
    ],
    ["a page that is only another site's frame", '<iframe src="https://video.test/1"></iframe>', ''],
  ])('asks for none for %s', (_, html, mainText) => {
    expect(judge(html, mainText)).toBe(false);
  });
});
