import { fstatSync } from 'node:fs';
import type { CrawledPage, CrawlOptions, CrawlRecord, Progress } from '../../index.js';
import { withFlagNames } from '../flag-names.js';
import { type ExitCode, exitCodes, type Invocation } from '../invocation.js';
import { chooseLayout, isProse, type Layout } from '../output/layout.js';
import { recordWriter } from '../output/records.js';
import { pageProse, resultFields, type ScrapeFlags, showsWarnings, withOutputOptions } from './scrape-flags.js';

type CrawlFlags = ScrapeFlags & CrawlOptions;

const fields = [...resultFields, 'outcome', 'depth', 'file', 'moved_to', 'code', 'message', 'hint'];

export async function crawlCommand(invocation: Invocation<CrawlFlags>): Promise<ExitCode> {
  const { args, flags, reader, terminal, call } = invocation;
  const layout = chooseLayout(invocation, { fields, columns: ['outcome', 'url', 'title'], format: 'jsonl' });
  // With a folder, the files are the result, unless records are asked for as well.
  const printsRecords = flags.outDir === undefined || Boolean(invocation.format ?? invocation.columns);
  const writer = printsRecords
    ? recordWriter<CrawledPage>(layout, terminal, (page) => pageProse(page, layout.format))
    : undefined;
  const crawl = reader.crawl(args[0], {
    ...withOutputOptions(flags, layout),
    // `crawl URL > file` has just emptied the file, so a resumed crawl must fill it again.
    replay: printsRecords && writesToEmptyFile(),
    signal: call.signal,
    onProgress: (progress: Progress): void => terminal.showProgress({ ...progress, failed: crawl.summary.failed }),
  });
  try {
    for await (const record of crawl) {
      if (!writer || !showsEverything(layout)) report(record, invocation, layout);
      if (!isProse(layout.format) || 'markdown' in record) await writer?.write(record);
    }
  } finally {
    terminal.progress.stop();
    await writer?.end();
    if (crawl.summary.pages > 0 || crawl.summary.state === 'paused') terminal.note(withFlagNames(crawl.summary.text));
  }
  return crawl.summary.failed > 0 ? exitCodes.someFailed : exitCodes.done;
}

function showsEverything({ format, columns }: Layout): boolean {
  return !isProse(format) && !columns;
}

function report(record: CrawlRecord, { terminal }: Invocation, layout: Layout): void {
  if (record.outcome === 'failed') terminal.fail({ ...record, hint: withFlagNames(record.hint) }, record.url);
  else if (record.outcome !== 'gone' && !showsWarnings(layout)) terminal.warn(record.warnings, record.url);
}

function writesToEmptyFile(): boolean {
  const output = fstatSync(process.stdout.fd);
  return output.isFile() && output.size === 0;
}
