import { ReadError } from '../errors.js';
import type { Screenshot, ScreenshotOptions, Snapshot } from './renderer.js';
import { type Tab, WINDOW } from './tab.js';

export type Framing = Required<Pick<ScreenshotOptions, 'fullPage' | 'width' | 'scale' | 'page'>>;

const TILES_PER_PAGE = 5;

/** Models refuse or shrink wider images. */
const MAX_TILE_WIDTH_PX = 2000;

/** Some models refuse a sliver. */
const MIN_TILE_HEIGHT_PX = 64;

/** A page of tiles, in base64, must stay under the 10 MB at which MCP clients drop the connection. */
const MAX_TILE_BYTES = 1_400_000;

/** How far down the page the wanted tiles reach. */
export function tilesEnd({ fullPage, page }: Framing): number {
  return WINDOW.height * (fullPage ? page * TILES_PER_PAGE : 1);
}

/** Cuts one page of tiles, each as high as the window. */
export async function takeTiles(
  tab: Tab,
  framing: Framing,
): Promise<Omit<Screenshot, keyof Snapshot> & Pick<Snapshot, 'warnings'>> {
  const { fullPage, width, page } = framing;
  const content = (await tab.cdp.send('Page.getLayoutMetrics')).cssContentSize;
  const height = fullPage ? Math.max(Math.floor(content.height), 1) : WINDOW.height;
  const tileCount = Math.ceil(height / WINDOW.height);
  const pages = Math.ceil(tileCount / TILES_PER_PAGE);
  if (page > pages) {
    throw new ReadError('page_out_of_range', `The screenshot has no page ${page}.`, {
      hint: pages === 1 ? 'It has only page 1.' : `Ask for a page from 1 to ${pages}.`,
    });
  }

  const firstTile = (page - 1) * TILES_PER_PAGE + 1;
  const scale = Math.min(framing.scale, MAX_TILE_WIDTH_PX / width);
  const tiles: Uint8Array[] = [];
  for (let y = (firstTile - 1) * WINDOW.height; y < Math.min(height, tilesEnd(framing)); y += WINDOW.height) {
    const tileHeight = Math.max(Math.min(WINDOW.height, height - y), MIN_TILE_HEIGHT_PX);
    tiles.push(await takeTile(tab, { x: 0, y, width, height: tileHeight, scale }, fullPage));
  }
  const isCut = content.width > width * 1.05;
  const warnings = isCut
    ? [`The page is ${Math.ceil(content.width)} px wide; a larger width shows its right side.`]
    : [];
  return { tiles, firstTile, tileCount, page, pages, warnings };
}

type Clip = Record<'x' | 'y' | 'width' | 'height' | 'scale', number>;

async function takeTile(tab: Tab, clip: Clip, captureBeyondViewport: boolean): Promise<Uint8Array> {
  const { data } = await tab.cdp.send('Page.captureScreenshot', { format: 'png', clip, captureBeyondViewport });
  const png = Buffer.from(data, 'base64');
  if (png.length <= MAX_TILE_BYTES) return png;
  const scale = clip.scale * Math.sqrt(MAX_TILE_BYTES / png.length) * 0.95;
  return takeTile(tab, { ...clip, scale }, captureBeyondViewport);
}
