import { ReadError } from '../errors.js';
import type { PageFormat } from '../extract/page.js';
import type { Picture, ScreenshotOptions } from './api.js';
import { storedScreenshot, visitOptions } from './browser-visit.js';
import type { Parts } from './parts.js';
import type { Subject } from './subject.js';
import { invalidArgument } from './validate.js';

export interface Pictures {
  images: Picture[];
  /** Says which of all the pictures these are. */
  caption: string;
  page: number;
  pages: number;
  warnings: string[];
  /** The page as the browser showed it, where one did. */
  shown?: { url: string; html: string };
}

type Options = ScreenshotOptions & { url?: string };
type Camera = (parts: Parts, subject: Subject, options: Options) => Promise<Pictures>;

const png = (data: Uint8Array): Picture => ({ data, mimeType: 'image/png' });

function caption(noun: string, first: number, count: number, total: number): string {
  return count === 1 ? `${noun} ${first} of ${total}` : `${noun}s ${first} to ${first + count - 1} of ${total}`;
}

const screenshotOfPage: Camera = async (parts, { fetched }, options) => {
  if (!fetched) throw invalidArgument('Given HTML cannot be shown in the browser.', 'Give its URL instead.');
  const { url = fetched.url, fullPage, width, scale, page } = options;
  const shot = await storedScreenshot(parts, fetched, { ...visitOptions(url, options), fullPage, width, scale, page });
  return {
    images: shot.tiles.map(png),
    caption: caption('tile', shot.firstTile, shot.tiles.length, shot.tileCount),
    page: shot.page,
    pages: shot.pages,
    warnings: shot.warnings,
    shown: shot,
  };
};

const cameras: Partial<Record<PageFormat, Camera>> = { html: screenshotOfPage };

export function takePictures(parts: Parts, subject: Subject, options: Options): Promise<Pictures> {
  const { format } = subject.packed.summary;
  const camera = cameras[format];
  if (camera) return camera(parts, subject, options);
  throw new ReadError('unreadable_content', `Only web pages, PDFs and images have pictures, and this is ${format}.`, {
    hint: 'Read it as text.',
  });
}
