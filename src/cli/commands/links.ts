import type { LinksOptions } from '../../index.js';
import type { Invocation } from '../invocation.js';
import { chooseLayout, isProse } from '../output/layout.js';
import { printResult } from '../output/records.js';

const fields = ['url', 'title', 'date'];

export async function linksCommand(invocation: Invocation<LinksOptions>): Promise<void> {
  const { args, flags, reader, terminal, call } = invocation;
  const layout = chooseLayout(invocation, { fields, columns: fields, format: 'markdown' });
  call.onProgress({ message: `Listing ${args[0]}` });
  const { text, ...result } = await reader.links(args[0], { ...flags, ...call });
  await printResult({ text, rows: result.links, json: (links) => ({ ...result, links }) }, layout, terminal);
  if (isProse(layout.format) || layout.format === 'json') return;
  terminal.warn(result.warnings);
  if (result.page < result.pages)
    terminal.note(`Page ${result.page} of ${result.pages}: go on with --page ${result.page + 1}.`);
}
