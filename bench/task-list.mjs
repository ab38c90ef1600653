// An agent's tasks. `answers` must all be in the replies; `sources` are what it would otherwise have to read whole.
// The calls are fixed, as an agent that follows the server's instructions would make them.

const ask = (path, query, answers) => ({
  sources: [path],
  answers,
  run: ({ call, url }) => call('fetch', { url: url(path), query }),
});

const GAMES = ['wcxb/3054', 'wcxb/3075', 'wcxb/3076'];
export const MANUAL = ['wcxb/2857', 'wcxb/2858', 'wcxb/2859', 'wcxb/2994'];
const FOLLOWED = 'wcxb/2994';
export const EDIT = ['untrusted sources', 'unvetted senders'];

export const tasks = {
  'One fact in a long manual': ask('wcxb/0670', 'skip rows that another transaction has locked', [
    'cannot be immediately locked are skipped',
  ]),
  'One topic in a long manual': {
    sources: ['wcxb/0670'],
    answers: ['OFFSET start', 'WITH TIES'],
    async run({ call, url }) {
      const outline = await call('fetch', { url: url('wcxb/0670'), mode: 'outline' });
      await call('fetch', { url: url('wcxb/0670'), section: /\[(\S+)\] LIMIT Clause/.exec(outline)?.[1] });
    },
  },
  'A forum thread': {
    sources: ['wcxb/0502'],
    answers: ['rimelek', 'user-defined networks', 'custom network solved'],
    run: ({ call, url }) => call('fetch', { url: url('wcxb/0502') }),
  },
  'Three products compared': {
    sources: GAMES,
    answers: ['110 GB', '75 GB', '45 GB'],
    run: ({ call, url }) => call('fetch', { urls: GAMES.map(url), query: 'storage space required' }),
  },
  'A page read, then checked twice': {
    sources: [FOLLOWED, FOLLOWED, `edited/${FOLLOWED}`],
    answers: [EDIT[1]],
    async run({ call, url, replace }) {
      const since = /^version: (\S+)/m.exec(await call('fetch', { url: url(FOLLOWED) }))[1];
      await call('fetch', { url: url(FOLLOWED), since, refresh: true });
      replace(FOLLOWED, `edited/${FOLLOWED}`);
      await call('fetch', { url: url(FOLLOWED), since, refresh: true });
    },
  },
  'One fact in a PDF': ask('pdf/en-report', 'criminal fine for a first offense', ['$500,000']),
  'A site crawled, and three questions': {
    sources: MANUAL,
    answers: ['RotatingFileHandler', 'collections.deque', 'grow without bound'],
    async run({ call, url }) {
      await call('crawl', { url: url('site/') });
      for (const query of ['rotate log files by size', 'fast queue, pop from the left', 'lru_cache with no size limit'])
        await call('search', { query, site: url('site/') });
    },
  },
  'One fact in Japanese': ask('cjk/wikipedia-niftyserve', 'パソコン通信サービスの終了はいつ', ['19年の歴史']),
  'One fact in German': ask('multilingual/abbf7d74', 'Wie hoch war das Ordnungsgeld?', ['150 EUR']),
};
