import { Budget } from '../view/budget.js';
import { type Field, withHeader } from '../view/header.js';
import { pageField } from '../view/pages.js';
import type { Limits } from '../view/reading.js';
import type { ReadRequest, Screenshot, ScreenshotOptions } from './api.js';
import { loadPage } from './load-page.js';
import type { PageSummary } from './packed-page.js';
import type { Parts } from './parts.js';
import { takePictures } from './pictures.js';
import { extractPage } from './stored-page.js';
import { loadSubject, type Subject } from './subject.js';

/** The header of a reply that has pictures and no text. */
export function pictureHeader(
  { metadata, url }: PageSummary,
  news: { page?: Field; notes: string[]; warnings: string[] },
  limits: Limits,
): string {
  const fields: Field[] = [
    ['title', metadata.title],
    ['url', url],
    ...(news.page ? [news.page] : []),
    ...news.notes.map((note): Field => ['note', note]),
    ...news.warnings.map((warning): Field => ['warning', warning]),
  ];
  return withHeader(fields, '', new Budget(limits)).header;
}

async function subjectToShow(parts: Parts, request: ReadRequest): Promise<Subject> {
  const { url = '', html, refresh, signal, onProgress } = request;
  if (html !== undefined) return loadSubject(parts, request);
  const { packed, fetched, warnings } = await loadPage(parts, url, { refresh, signal, onProgress, render: 'never' });
  // The loader's own warning, that scripts were not run, is untrue of a screenshot.
  const news = warnings.filter((warning) => fetched.warnings.includes(warning));
  return { packed, fetched, source: fetched, body: fetched.body, warnings: news };
}

export async function screenshot(parts: Parts, request: ReadRequest & ScreenshotOptions): Promise<Screenshot> {
  const subject = await subjectToShow(parts, request);
  const { images, caption, page, pages, shown, ...pictures } = await takePictures(parts, subject, request);
  let { summary } = subject.packed;
  if (shown && (summary.needsBrowser || shown.url !== summary.url)) {
    const options = { url: shown.url, contentType: 'text/html; charset=utf-8', rendered: true };
    summary = (await extractPage(parts, { body: Buffer.from(shown.html), options }, request)).packed.summary;
  }
  const warnings = [...subject.warnings, ...pictures.warnings];
  const news = { page: pageField(page, pages), notes: [`Attached: ${caption}.`], warnings };
  const text = pictureHeader(summary, news, request);
  return { url: summary.url, title: summary.metadata.title, images, page, pages, text, warnings };
}
