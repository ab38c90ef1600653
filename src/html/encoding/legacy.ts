import type * as Encodings from '@exodus/bytes/encoding.js';
import { loadPackage } from '../on-demand.js';

/** Node's own decoders differ from a browser's for windows-1252, GBK, EUC-KR and Big5. */
const encodings = (): typeof Encodings => loadPackage('@exodus/bytes/encoding.js');

/** Labels that servers send and the Encoding Standard does not list. */
const UNOFFICIAL_LABELS = new Map([
  ['cp932', 'shift_jis'],
  ['cp936', 'gbk'],
  ['cp949', 'euc-kr'],
  ['cp950', 'big5'],
  ['cp874', 'windows-874'],
  ['eucjp', 'euc-jp'],
  ['euc_jp', 'euc-jp'],
  ['euckr', 'euc-kr'],
  ['latin-1', 'windows-1252'],
  ['shiftjis', 'shift_jis'],
  ['x-user-defined', 'windows-1252'],
]);

/** The standard name of the encoding that a label means, if it can be decoded. */
export function encodingOf(label: string): string | undefined {
  const name = UNOFFICIAL_LABELS.get(label.toLowerCase()) ?? encodings().normalizeEncoding(label);
  return name === null || name === 'replacement' ? undefined : name;
}

export function decodeAs(bytes: Uint8Array, encoding: string): string {
  return new (encodings().TextDecoder)(encoding).decode(bytes);
}
