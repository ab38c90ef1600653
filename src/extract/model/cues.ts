import { scanText, topicOf } from './word-scan.js';

/**
 * Words that mark the same kind of non-content in several languages. The corpus is mostly English and German;
 * through these lists, what the model learns there carries over to the rest. A CJK entry stands for its first two
 * characters.
 */
const CUE_WORDS = {
  related:
    'related also read more recommended popular trending latest previous next lesen weiterlesen auch mehr weitere thema themen interessant ähnliche verwandte beliebte neueste vorheriger nächster lire aussi voir lea lee vea leer también interesar relacionadas leia também leggi anche czytaj też także zobacz читайте также 関連 人気 新着 最新 ランキング 前へ 次へ 一覧 推薦 推荐 相关 相關 热门 관련 인기',
  appeal:
    'subscribe subscription subscribers newsletter newsletters follow sign signup inbox donate support join register login download app abonnieren abonniere abo anmelden registrieren folgen folge spenden unterstützen unterstütze kostenlos jetzt abonnez inscrivez suivez soutenir suscríbete síguenos canal assine iscriviti zapisz subskrypcji подписывайтесь 登録 会員 購読 フォロー 無料 订阅 关注 구독',
  social:
    'share tweet facebook twitter instagram whatsapp telegram linkedin pinterest youtube tiktok print email teilen drucken partager compartir compartilhe condividi udostępnij поделиться シェア 共有 ツイート 印刷 分享 공유',
  credit:
    'photo photos photograph image images credit credits courtesy getty reuters afp dpa istock shutterstock unsplash pixabay imago alamy source illustration screenshot foto fotos bild bilder quelle abbildung grafik beitragsbild titelbild bildnachweis crédit crédits imagen fuente fot zdjęcie фото 写真 画像 撮影 提供 出典 图片 来源 사진',
  legal:
    'copyright rights reserved privacy cookies cookie terms disclaimer affiliate commission advertisement advertising sponsored impressum datenschutz datenschutzerklärung vorbehalten werbung anzeige gewähr publicité droits publicidad derechos reklama реклама 著作 無断 転載 禁止 広告 規約 版权 广告 무단 저작',
  comments:
    'comment comments reply replies posted wrote says quote kommentar kommentare kommentieren antworten antwort schrieb zitieren commentaire commentaires répondre comentarios comentário commenti komentarze комментарии コメント 返信 投稿 评论 回复 댓글',
  byline:
    'by author published updated posted written edited editor reporting reporter contributed tags tagged category categories filed min von autor autorin veröffentlicht aktualisiert uhr lesezeit schlagwörter kategorie kategorien redaktion par publié auteur por publicado actualizado 著者 筆者 執筆 公開 更新 タグ カテゴリ 作者 编辑 기자',
  contact:
    'contact phone tel fax call kontakt telefon pressekontakt ansprechpartner contactez contacto 問い 電話 住所 联系 문의',
};

export const CUES = Object.keys(CUE_WORDS);

let cueBits: Map<number, number> | undefined;

function readCues(): Map<number, number> {
  const bits = new Map<number, number>();
  const noTopic = topicOf('');
  Object.values(CUE_WORDS).forEach((list, cue) => {
    for (const word of list.split(' ')) {
      const hashes: number[] = [];
      scanText(word, noTopic, 1, hashes);
      bits.set(hashes[0] >> 1, (bits.get(hashes[0] >> 1) ?? 0) | (1 << cue));
    }
  });
  return bits;
}

/** A row of `CUES` for each block: 1 for each cue word, and 2 more where one is among the block's first three words. */
export function countCues(wordHashes: number[], wordStarts: Int32Array): Uint8Array {
  cueBits ??= readCues();
  const size = wordStarts.length - 1;
  const counts = new Uint8Array(size * CUES.length);
  for (let block = 0; block < size; block++) {
    for (let at = wordStarts[block]; at < wordStarts[block + 1]; at++) {
      for (let bits = cueBits.get(wordHashes[at] >> 1) ?? 0; bits !== 0; bits &= bits - 1) {
        counts[block * CUES.length + 31 - Math.clz32(bits & -bits)] += at - wordStarts[block] < 3 ? 3 : 1;
      }
    }
  }
  return counts;
}

export function cueCount(counts: Uint8Array, block: number, cue: keyof typeof CUE_WORDS): number {
  return counts[block * CUES.length + CUES.indexOf(cue)];
}
