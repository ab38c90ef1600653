// A process of its own that scrapes URLs through the built library, all at once, and prints a line for each.
import { createReader } from '../../dist/index.js';

const [config, ...urls] = process.argv.slice(2);
const reader = createReader(JSON.parse(config));
await Promise.all(
  urls.map(async (url) => {
    const outcome = await reader.scrape(url, { render: 'never' }).catch((error) => error);
    console.log(JSON.stringify({ url, code: outcome.code ?? 'ok', warnings: outcome.warnings }));
  }),
);
await reader.close();
