import { paragraphBlock } from '../../markdown/blocks.js';
import { contentPage, type DocumentOptions } from '../formats/content.js';
import type { Page } from '../page.js';
import { withPdf } from './pdfium.js';

export function pdfPage(body: Uint8Array, options: DocumentOptions): Promise<Page> {
  return withPdf(body, (pdf) => {
    const blocks = Array.from({ length: pdf.pageCount }, (_, index) => {
      const text = pdf.withPage(index, (page) => {
        const textPage = pdf.api.FPDFText_LoadPage(page);
        const codes = Array.from({ length: pdf.api.FPDFText_CountChars(textPage) }, (_, at) =>
          String.fromCodePoint(pdf.api.FPDFText_GetUnicode(textPage, at)),
        );
        pdf.api.FPDFText_ClosePage(textPage);
        return codes.join('');
      });
      return paragraphBlock(text ?? '');
    });
    return contentPage({ format: 'pdf', blocks }, options);
  });
}
