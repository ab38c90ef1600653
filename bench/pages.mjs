import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** Every Nth saved page of a folder with its label; without `every`, about `about` pages, evenly spread. */
export function readPages(folder, { every, about = Infinity } = {}) {
  const files = readdirSync(folder)
    .filter((file) => /\.html(\.gz)?$/.test(file))
    .sort();
  if (files.length === 0) throw new Error(`${folder} holds no .html or .html.gz file.`);
  const step = every ?? Math.max(1, Math.floor(files.length / about));
  return files
    .filter((_, at) => at % step === 0)
    .map((file) => {
      const id = file.replace(/\.html(\.gz)?$/, '');
      const saved = readFileSync(join(folder, file));
      const labelPath = join(folder, `${id}.json`);
      const label = existsSync(labelPath) ? JSON.parse(readFileSync(labelPath, 'utf8')) : {};
      return { ...label, id, bytes: file.endsWith('.gz') ? gunzipSync(saved) : saved };
    });
}

/** Keeps a benchmark's figures for the chart. */
export function saveFigures(name, figures) {
  mkdirSync('.cache/bench', { recursive: true });
  writeFileSync(`.cache/bench/${name}.json`, JSON.stringify(figures));
}
