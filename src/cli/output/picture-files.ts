import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ReadError } from '../../errors.js';
import type { Picture } from '../../index.js';

interface Pictures {
  url: string | null;
  page: number;
  images: Picture[];
}

/** Saves the pictures and returns their paths. A name holds a digest, so no other picture ever overwrites it. */
export async function savePictures({ url, page, images }: Pictures, outDir?: string): Promise<string[]> {
  if (images.length === 0) return [];
  const host = url && URL.canParse(url) ? new URL(url).hostname : '';
  const stem = host.replace(/[^a-z\d]+/gi, '-').replace(/^-|-$/g, '') || 'document';
  const digest = images.reduce((hash, { data }) => hash.update(data), createHash('sha256')).digest('hex');
  try {
    const dir = outDir ?? (await mkdtemp(join(tmpdir(), 'pageskim-')));
    await mkdir(dir, { recursive: true });
    const saving = images.map(async ({ data, mimeType }, index) => {
      const extension = /^image\/([a-z]+)/.exec(mimeType)?.[1] ?? 'bin';
      const path = join(dir, `${stem}-p${page}-${digest.slice(0, 8)}-${index + 1}.${extension}`);
      await writeFile(path, data);
      return path;
    });
    return await Promise.all(saving);
  } catch (cause) {
    throw new ReadError('file_failed', `Cannot save the pictures: ${(cause as Error).message}`, {
      hint: 'Give --out-dir a folder that can be written.',
      cause,
    });
  }
}
