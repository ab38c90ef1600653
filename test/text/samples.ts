import fc from 'fast-check';

/** Written for these tests. */
export const prose = {
  english: 'The cache keeps each page for fifteen minutes, and then asks the server whether it has changed. ',
  german: 'Die Kündigungsfrist beträgt drei Monate zum Quartalsende, sofern der Mietvertrag nichts anderes bestimmt. ',
  japanese: '料金は毎月末に計算され、翌月の十日までに登録したクレジットカードへ請求されます。',
  chinese: '缓存会把每个页面保留十五分钟，然后询问服务器内容是否已经改变。',
  korean: '요금은 매월 말에 계산되며 다음 달 십일까지 등록된 신용카드로 청구됩니다. ',
  russian: 'Кэш хранит каждую страницу пятнадцать минут, а затем спрашивает сервер, изменилась ли она. ',
  thai: 'แคชจะเก็บแต่ละหน้าไว้สิบห้านาที แล้วจึงถามเซิร์ฟเวอร์ว่ามีการเปลี่ยนแปลงหรือไม่ ',
  arabic: 'تحتفظ الذاكرة المؤقتة بكل صفحة لمدة خمس عشرة دقيقة ثم تسأل الخادم عما إذا تغيرت. ',
  hindi: 'कैश हर पृष्ठ को पंद्रह मिनट तक रखता है और फिर सर्वर से पूछता है कि क्या वह बदला है। ',
  emoji: 'Shipped 🎉🚀 thanks 🙏🏽 to the family 👨‍👩‍👧‍👦 in 🇯🇵 ❤️ ',
  code: 'export function retryAfterMs(headers: Headers): number {\n  return Number(headers.get("retry-after") ?? 0) * 1000;\n}\n',
  numbers: '3.14159, 2024-03-05T10:22:31Z, 1,299.00, 192.168.10.254, 0x7fff; ',
  url: 'https://cdn.example.com/a8Zk2/img_0042.webp?w=1280&sig=Qm9vay1zaGVsZg%3D%3D ',
};

const ranges = {
  letters: [0x61, 0x7a],
  capitals: [0x41, 0x5a],
  digits: [0x30, 0x39],
  ascii: [0x20, 0x7e],
  cyrillic: [0x430, 0x44f],
  thai: [0xe01, 0xe3a],
  marks: [0x300, 0x36f],
  kana: [0x3041, 0x3093],
  han: [0x4e00, 0x9fff],
  rareHan: [0x20000, 0x2a6d6],
  hangul: [0xac00, 0xd7a3],
  emoji: [0x1f600, 0x1f64f],
};

function numbersFrom(seed, length) {
  let state = seed;
  return Array.from({ length }, () => {
    state = (state * 48271) % 2147483647;
    return state >> 4;
  });
}

/** Text of every kind, of up to `maxLength` characters: prose repeated, encoded bytes, and random characters. */
export function anyText(maxLength) {
  const length = fc.integer({ min: 1, max: maxLength });
  const numbers = fc.tuple(fc.integer({ min: 1, max: 1e9 }), length).map(([seed, size]) => numbersFrom(seed, size));
  const repeated = fc.constantFrom(...Object.values(prose), 'a', 'w', '-', '*', '<|endoftext|>', 'あ');
  return fc.oneof(
    fc.tuple(repeated, length).map(([unit, size]) => unit.repeat(Math.ceil(size / unit.length))),
    fc
      .tuple(numbers, fc.constantFrom('base64', 'hex'))
      .map(([bytes, encoding]) => Buffer.from(bytes).toString(encoding)),
    fc
      .tuple(numbers, fc.constantFrom(...Object.values(ranges)), fc.constantFrom(3, 8, 1e9))
      .map(([values, [first, last], wordLength]) =>
        values
          .map((n, at) => String.fromCodePoint(first + (n % (last - first + 1))) + ((at + 1) % wordLength ? '' : ' '))
          .join(''),
      ),
  );
}
