import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { ReadError } from '../errors.js';
import { cleanUrl, placeOf } from '../reader/links/url-forms.js';
import { fileNames } from './file-name.js';
import { type FileHead, parseFrontMatter, withFrontMatter } from './front-matter.js';
import { llmsIndex, type TreeFile } from './llms-index.js';
import type { CrawledPage } from './types.js';

const HEAD_BYTES = 16 * 1024;

function pageAddress(url: string): URL {
  return cleanUrl(url) ?? new URL(url);
}

/**
 * A folder of Markdown files. Each file's front matter says whose it is, so the folder needs no record elsewhere,
 * several crawls can share it, and a file that pageskim did not write is never replaced.
 */
export class MarkdownTree {
  readonly root: string;
  readonly #headBuffer = Buffer.alloc(HEAD_BYTES);

  constructor(folder: string) {
    this.root = resolve(folder);
    this.#guarded(() => {
      fs.mkdirSync(this.root, { recursive: true });
      fs.accessSync(this.root, fs.constants.W_OK);
    });
  }

  /** The relative path of the page's file, if it has one. */
  find(url: string): string | undefined {
    const address = pageAddress(url);
    return this.#guarded(() =>
      Object.values(fileNames(address)).find((file) => {
        const head = this.#foldersAreReal(file) ? this.#head(file) : null;
        return head !== null && placeOf(pageAddress(head.url)) === placeOf(address);
      }),
    );
  }

  /** Returns the file's relative path. The file of an unchanged page is left as it is. */
  write(page: CrawledPage): string {
    const existing = this.find(page.url);
    if (existing && page.outcome === 'unchanged') return existing;
    return this.#guarded(() => {
      const { plain, unique } = fileNames(pageAddress(page.url));
      if (!this.#foldersAreReal(plain)) throw new Error(`a link or a file is in the way of ${plain}`);
      const file = existing ?? (this.#stat(plain) ? unique : plain);
      this.#replace(file, [withFrontMatter(page)]);
      return file;
    });
  }

  remove(url: string): void {
    const file = this.find(url);
    if (file) this.#guarded(() => fs.rmSync(join(this.root, file)));
  }

  /** Lists every page in the folder in `llms.txt`. */
  writeIndex(startUrl: string): void {
    const start = this.find(startUrl);
    const site = start ? this.#head(start) : null;
    this.#guarded(() => this.#replace('llms.txt', llmsIndex(site ?? { url: startUrl }, this.#files(''))));
  }

  *#files(folder: string): Generator<TreeFile> {
    const entries = fs.readdirSync(join(this.root, folder), { withFileTypes: true });
    const collator = new Intl.Collator('en', { numeric: true });
    entries.sort(
      (a, b) => Number(b.name === 'index.md') - Number(a.name === 'index.md') || collator.compare(a.name, b.name),
    );
    for (const { name } of entries) {
      const head = name.endsWith('.md') ? this.#head(folder + name) : null;
      if (head) yield { ...head, folder, name };
    }
    for (const entry of entries) {
      if (entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name)) yield* this.#files(`${folder}${entry.name}/`);
    }
  }

  #stat(path: string): fs.Stats | undefined {
    return fs.lstatSync(join(this.root, path), { throwIfNoEntry: false });
  }

  /** A symbolic link among them could lead out of the tree. */
  #foldersAreReal(file: string): boolean {
    for (let slash = file.indexOf('/'); slash > 0; slash = file.indexOf('/', slash + 1)) {
      const stats = this.#stat(file.slice(0, slash));
      if (!stats?.isDirectory()) return !stats;
    }
    return true;
  }

  #head(file: string): FileHead | null {
    if (!this.#stat(file)?.isFile()) return null;
    const descriptor = fs.openSync(join(this.root, file), 'r');
    try {
      return parseFrontMatter(this.#headBuffer.toString('utf8', 0, fs.readSync(descriptor, this.#headBuffer)));
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** By renaming, so that a killed process leaves no half file. */
  #replace(file: string, pieces: Iterable<string>): void {
    const path = join(this.root, file);
    const draft = `${path}~draft`;
    fs.mkdirSync(join(path, '..'), { recursive: true });
    fs.rmSync(draft, { force: true });
    const descriptor = fs.openSync(draft, 'wx');
    try {
      for (const piece of pieces) fs.writeFileSync(descriptor, piece);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(draft, path);
  }

  #guarded<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (cause) {
      throw new ReadError('file_failed', `Could not write to ${this.root}: ${(cause as Error).message}.`, {
        hint: 'Mend that, or choose another output folder. The crawl keeps its place.',
        cause,
      });
    }
  }
}
