import type { FileHead } from './front-matter.js';

const MAX_TEXT_LENGTH = 200;

export interface TreeFile extends FileHead {
  /** Relative, ending in a slash; empty at the top. */
  folder: string;
  name: string;
}

function inline(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  const short = characters.slice(0, MAX_TEXT_LENGTH).join('') + (characters.length > MAX_TEXT_LENGTH ? '…' : '');
  return short.replace(/[\\[\]<`*]/g, '\\$&');
}

/** The lines of an `llms.txt` with a section for each folder. */
export function* llmsIndex(site: FileHead, files: Iterable<TreeFile>): Generator<string> {
  yield `# ${inline(site.title ?? new URL(site.url).host)}\n\n`;
  yield `> ${inline(site.description ?? `The pages of ${site.url}, as Markdown.`)}\n`;
  let section: string | undefined;
  for (const { folder, name, title, description } of files) {
    if (folder !== section) yield `\n## ${inline(folder.slice(0, -1)) || 'Pages'}\n\n`;
    section = folder;
    const target = (folder + name).replace(/[ ()]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
    const note = description && description !== site.description ? `: ${inline(description)}` : '';
    yield `- [${inline(title ?? name)}](${target})${note}\n`;
  }
}
