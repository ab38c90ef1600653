import { expect, it } from 'vitest';
import { article, read } from './pages.js';

const NOTICE = '<p>We and our partners store cookies to select advertising.</p>';

it.each([
  `<div role="dialog">${NOTICE}<div><button>Allow everything</button></div></div>`,
  `<div style="position: fixed; bottom: 0">${NOTICE}<a href="#">Accept</a></div>`,
  `<dialog open>${NOTICE}<button>Got it</button></dialog>`,
  `<form id="consent">${NOTICE}<input type="submit" value="Accept"></form>`,
  '<div class="cookie"><p>当サイトはCookieをadvertisingに使用しています。</p><button>閉じる</button></div>',
  `<div class="x1">${NOTICE}<div><button>Reject all</button></div></div>`,
  `<div class="cookie-banner">${NOTICE}</div>`,
  `<div id="onetrust-consent-sdk">${NOTICE}</div>`,
  `<div role="dialog"><h1>Your privacy</h1>${NOTICE}<button>Save my choices</button></div>`,
  `<section>${NOTICE}<button>I agree</button> <button>Manage options</button></section>`,
])('the banner %s goes even from the whole page', (after) => {
  expect(read(article('', { after })).whole).not.toContain('advertising');
});

it.each([
  `<div>${NOTICE}<button>OK</button></div>`,
  `<div class="cookies">${NOTICE}<a href="/terms">Agreed terms</a></div>`,
  '<div role="dialog"><p>Our advertising rates have changed.</p><button>OK</button></div>',
  `<div class="modal"><h1>Privacy</h1>${NOTICE}<button>Close</button></div>`,
  `<section class="privacy-settings">${NOTICE}</section>`,
  `<div class="has-cookie-banner"><article>${NOTICE}</article></div>`,
  `<div class="above-cookie-banner"><nav><a href="/">Home</a></nav>${NOTICE}</div>`,
  `<article><section class="cookie-notice">${NOTICE}</section></article>`,
])('%s is no banner', (after) => {
  expect(read(article('', { after })).whole).toContain('advertising');
});
