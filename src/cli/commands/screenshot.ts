import type { ScreenshotOptions } from '../../index.js';
import type { Invocation } from '../invocation.js';
import { chooseLayout } from '../output/layout.js';
import { savePictures } from '../output/picture-files.js';
import { printResult } from '../output/records.js';

interface ScreenshotFlags extends Omit<ScreenshotOptions, 'fullPage'> {
  viewportOnly?: boolean;
  outDir?: string;
}

export async function screenshotCommand(invocation: Invocation<ScreenshotFlags>): Promise<void> {
  const { args, reader, terminal, call } = invocation;
  const { viewportOnly, outDir = '.', ...options } = invocation.flags;
  const layout = chooseLayout(invocation, { fields: ['path'], columns: ['path'], format: 'text' });
  call.onProgress({ message: `Rendering ${args[0]}` });
  const screenshot = await reader.screenshot(args[0], { ...options, fullPage: !viewportOnly, ...call });
  const { url, title, page, pages, warnings } = screenshot;
  const images = await savePictures(screenshot, outDir);
  const json = (): object => ({ url, title, page, pages, images, warnings });
  await printResult({ text: images.join('\n'), rows: images.map((path) => ({ path })), json }, layout, terminal);
  if (layout.format === 'json') return;
  terminal.warn(warnings);
  if (page < pages) terminal.note(`Page ${page} of ${pages}: go on with --page ${page + 1}.`);
}
