import type { SearchOptions } from '../../index.js';
import type { Invocation } from '../invocation.js';
import { chooseLayout, isProse } from '../output/layout.js';
import { printResult } from '../output/records.js';

const fields = ['url', 'title', 'section', 'path', 'markdown'];

export async function searchCommand(invocation: Invocation<SearchOptions>): Promise<void> {
  const { args, flags, reader, terminal, call } = invocation;
  const layout = chooseLayout(invocation, { fields, columns: ['url', 'section', 'markdown'], format: 'markdown' });
  const { text, ...result } = await reader.search(args.join(' '), { ...flags, ...call });
  await printResult({ text, rows: result.passages, json: (passages) => ({ ...result, passages }) }, layout, terminal);
  // The text says why there is nothing, and what to try.
  if (result.passages.length === 0 && !isProse(layout.format)) terminal.note(text);
}
