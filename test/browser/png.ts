import { inflateSync } from 'node:zlib';

const paeth = (left, up, corner) => {
  const distance = (value) => Math.abs(left + up - corner - value);
  return [up, corner].reduce((best, value) => (distance(value) < distance(best) ? value : best), left);
};

const predictors = [() => 0, (left) => left, (_left, up) => up, (left, up) => (left + up) >> 1, paeth];

/** Decodes an 8-bit RGB or RGBA PNG, as browsers write them. */
export function readPng(bytes) {
  const file = Buffer.from(bytes);
  if (file.toString('latin1', 1, 4) !== 'PNG') throw new Error('Not a PNG file');
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const channels = file[25] === 6 ? 4 : 3;
  const chunks = [];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  const data = inflateSync(Buffer.concat(chunks));
  const stride = width * channels + 1;
  for (let y = 0; y < height; y++) {
    const predict = predictors[data[y * stride]];
    for (let x = 1; x < stride; x++) {
      const at = y * stride + x;
      const hasLeft = x > channels;
      const left = hasLeft ? data[at - channels] : 0;
      data[at] += predict(left, y ? data[at - stride] : 0, y && hasLeft ? data[at - stride - channels] : 0);
    }
  }
  const colorAt = (x, y) => `#${data.toString('hex', y * stride + 1 + x * channels, y * stride + 4 + x * channels)}`;
  return { width, height, colorAt };
}
