import { crc32, deflateSync } from 'node:zlib';
import { ReadError } from '../../errors.js';
import { damaged, type Pdf, withPdf } from './pdfium.js';

export interface PdfPicture {
  /** From 1. */
  page: number;
  width: number;
  height: number;
  png: Uint8Array;
}

export interface RenderOptions {
  /** From 1. */
  first?: number;
  count?: number;
  /** Up to 1, which is the largest size that models take without shrinking it. */
  scale?: number;
}

const MAX_EDGE_PIXELS = 1568;
const MAX_PIXELS = 1_150_000;
const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;

/** Pictures of a PDF's pages, for those that have no text. */
export function renderPdfPages(
  body: Uint8Array,
  { first = 1, count = 1, scale = 1 }: RenderOptions = {},
): Promise<{ pageCount: number; images: PdfPicture[] }> {
  return withPdf(body, (pdf) => {
    const { pageCount } = pdf;
    if (first < 1 || first > pageCount) {
      throw new ReadError('page_out_of_range', `The PDF has no page ${first}.`, {
        hint: `Ask for a page from 1 to ${pageCount}.`,
      });
    }
    const images = Array.from({ length: Math.min(count, pageCount - first + 1) }, (_, offset) => {
      const picture = pdf.withPage(first + offset - 1, (page) => draw(pdf, page, Math.min(scale, 1)));
      if (picture === undefined) throw damaged();
      return { page: first + offset, ...picture };
    });
    return { pageCount, images };
  });
}

function draw(pdf: Pdf, page: number, scale: number): Omit<PdfPicture, 'page'> {
  const { api } = pdf;
  const points = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const zoom = scale * Math.min(MAX_EDGE_PIXELS / Math.max(...points), Math.sqrt(MAX_PIXELS / (points[0] * points[1])));
  const [width, height] = points.map((length) => Math.max(1, Math.floor(length * zoom)));
  const bitmap = api.FPDFBitmap_Create(width, height, 0);
  try {
    api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS);
    const start = api.FPDFBitmap_GetBuffer(bitmap);
    return {
      width,
      height,
      png: encodePng(pdf.heaps.HEAPU8.subarray(start, start + width * height * 4), width, height),
    };
  } finally {
    api.FPDFBitmap_Destroy(bitmap);
  }
}

/** Takes PDFium's pixels: blue, green, red and an unused byte. */
function encodePng(pixels: Uint8Array, width: number, height: number): Uint8Array {
  const rows = Buffer.alloc((width * 3 + 1) * height);
  for (let pixel = 0, to = 0; pixel < width * height; pixel++) {
    // Each row starts with its filter, which is none.
    if (pixel % width === 0) to++;
    for (let channel = 2; channel >= 0; channel--) rows[to++] = pixels[pixel * 4 + channel];
  }
  const eightBitRgb = Buffer.from([8, 2, 0, 0, 0]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([uint32(width), uint32(height), eightBitRgb])),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function chunk(type: string, data: Buffer): Buffer {
  const typed = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), typed, uint32(crc32(typed))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
