// Words that a question and its answer may use for the same thing. A line is one sense, in English, German and
// Japanese. It was written by a model, for the subjects that people look up: software, money, products, services.

const actions = `
delete remove erase drop discard uninstall purge clear destroy löschen entfernen 削除 消去 消す 取り消 除去
create make build generate construct produce erstellen erzeugen anlegen herstellen 作成 生成 作る 作り 構築 自作
add insert append attach include hinzufügen einfügen ergänzen 追加 挿入 加え
change modify edit alter update adjust customize override ändern anpassen bearbeiten 変更 編集 修正 変え 更新
replace swap substitute switch overwrite successor ersetzen austauschen wechseln nachfolger 置換 交換 置き換 代わり 後継
start begin launch open initiate initialize boot starten beginnen anfangen eröffnen 開始 始め 始ま 起動 発足 開設
stop end finish terminate quit exit halt kill close shutdown beenden stoppen schließen einstellen 終了 停止 止め 閉鎖 廃止
cancel abort interrupt unsubscribe revoke kündigen abbrechen stornieren widerrufen 解約 中止 キャンセル 取消 退会
enable activate allow permit aktivieren einschalten erlauben zulassen 有効 許可 可能
disable deactivate suppress block mute ignore deaktivieren abschalten sperren 無効 無視 ブロック 拒否 非表示
skip bypass exclude except omit ignore without ausnehmen ausnahme überspringen umgehen 除外 例外 省略 スキップ
avoid prevent protect guard vermeiden verhindern vorbeugen schützen 回避 防止 防ぐ 対策 予防 避け
fix repair solve resolve troubleshoot workaround solution remedy reparieren beheben lösen lösung 修理 解決 対処 直す 対応策
find search discover locate lookup browse query finden suchen entdecken 検索 探す 見つ 発見
show display print list view output render anzeigen darstellen ausgeben 表示 出力 一覧
hide conceal mask invisible hidden verbergen verstecken ausblenden 隠す 隠し 非表示
get fetch retrieve obtain download receive acquire erhalten bekommen abrufen herunterladen 取得 入手 ダウンロード 受信 手に入
send submit post transmit upload deliver transfer senden schicken übertragen einreichen 送信 送る 提出 転送 投稿
save store keep retain persist record preserve speichern aufbewahren behalten 保存 保管 記録 保持
read parse load consume import decode lesen einlesen laden 読み込 読む 解析
write dump serialize export encode schreiben exportieren 書き込 書き出 エクスポート
run execute invoke call trigger ausführen aufrufen 実行 呼び出 動かす
install setup configure deploy installieren einrichten konfigurieren インストール 導入 設定 セットアップ
check verify validate test inspect detect identify confirm prüfen testen kontrollieren erkennen 確認 検証 検査 テスト チェック
undo revert restore recover rollback reset rückgängig wiederherstellen zurücksetzen 復元 元に戻 復旧 リセット
copy clone duplicate backup replicate mirror kopieren sichern 複製 コピー バックアップ
move migrate relocate transfer shift verschieben umziehen umzug 移動 移行 移転 引っ越
combine merge join concatenate unify chain zusammenführen verbinden vereinen 結合 統合 合併 マージ
split divide separate partition chunk batch teilen trennen aufteilen 分割 分け 区切
convert transform translate cast umwandeln konvertieren 変換 変形
sort order rank sequence arrange sortieren reihenfolge 並べ 順序 順番 ソート
choose select pick decide determine wählen auswählen entscheiden bestimmen 選択 選ぶ 選び 選定 決定 決め 決ま
compare versus vs difference differ unlike whereas contrast vergleich unterschied gegensatz 比較 違い 異な 差
increase raise grow rise boost gain jump climb steigen erhöhen wachsen zunehmen anstieg 増加 増え 上昇 拡大 値上
decrease reduce lower cut drop decline shrink fall minimize senken sinken reduzieren verringern schrumpfen 減少 減ら 削減 低下 節約
improve optimize enhance upgrade tune verbessern optimieren 改善 向上 最適化 強化
wait delay pause sleep defer postpone warten verzögern verschieben 待機 遅延 延期 待つ
repeat retry again twice multiple reuse loop wiederholen erneut mehrfach 繰り返 再試行 再度 リトライ
require need must necessary prerequisite mandatory condition criteria eligible voraussetzung benötigen erforderlich bedingung pflicht 必要 必須 条件 要件 基準 資格
force enforce explicit ensure guarantee erzwingen sicherstellen 強制 保証
recommend suggest advise tip best prefer empfehlen raten tipp vorschlagen 推奨 おすすめ オススメ 提案
use usage utilize apply employ nutzen verwenden benutzen einsetzen 使用 利用 使う 使い 活用
support compatible work available unterstützen kompatibel verfügbar 対応 サポート 互換
buy purchase order shop kaufen bestellen erwerben 購入 買う 買っ 買い 注文
sell sale vendor retail verkaufen vertrieb händler 販売 売る 発売 通販
book reserve reservation appointment buchen reservieren termin 予約
register signup enroll subscribe apply join anmelden registrieren beantragen antrag 登録 申込 申し込 申請 手続 加入
learn study teach train course tutorial education lernen lehren unterricht ausbildung 学習 勉強 教育 講座
say tell state claim answer reply respond explain sagen erklären antworten behaupten 回答 答え 説明 述べ 発言
think believe feel opinion view verdict conclusion meinung ansicht fazit glauben 意見 感想 考え 結論
found establish invent develop creator author founder gründen erfinden entwickeln 設立 創業 開発 発明 創設
release publish announce introduce unveil veröffentlichen ankündigen erscheinen 公開 発表 リリース 登場
win award prize victory champion gewinnen sieg auszeichnung 受賞 優勝 勝利
die death dead killed sterben starb gestorben tod 死亡 死去 亡くな
born birth birthday geboren geburt 誕生 生まれ
clean wash wipe rinse maintenance care reinigen waschen pflege putzen 掃除 洗濯 洗う 手入れ
cook bake roast fry boil recipe kochen backen braten rezept 調理 料理 レシピ 焼く
measure calculate compute estimate count messen berechnen schätzen 計算 測定 算出
connect link pair attach plug verbinden anschließen 接続 つなが つなぐ 連携
share distribute collaborate teilen verteilen 共有 配布 シェア
ask question inquire request fragen anfrage 質問 問い合わせ 問合`;

const software = `
error exception failure fail crash bug fault broken fehler absturz störung エラー 失敗 不具合 障害 バグ 例外
problem issue trouble difficulty challenge concern schwierigkeit herausforderung 問題 課題 トラブル
option flag parameter argument setting switch property attribute config configuration einstellung オプション 設定 引数 パラメータ
default standard preset initial fallback voreinstellung standardmäßig デフォルト 既定 初期 標準
function method procedure routine callback handler funktion methode 関数 メソッド
package library module dependency crate plugin extension addon paket bibliothek パッケージ ライブラリ モジュール 依存
app application program software tool anwendung programm アプリ ソフト プログラム ツール
version release revision tag edition ausgabe バージョン 版
folder directory path dir ordner verzeichnis pfad フォルダ ディレクトリ パス
env environment umgebung 環境
var variable 変数
login signin logon authenticate authentication auth unauthenticated credential sso anmeldung einloggen ログイン 認証 サインイン
permission privilege access authorization role right berechtigung zugriff 権限 アクセス 認可
admin administrator root superuser sudo 管理者
password passphrase secret token key credential passwort kennwort パスワード 暗証 秘密
secure security safe protect encrypt privacy sicherheit verschlüsseln datenschutz セキュリティ 安全 暗号 保護
vulnerability exploit attack threat malware hack angriff schwachstelle 脆弱性 攻撃
timeout deadline expire expiry ttl lifetime frist ablauf タイムアウト 期限 締切 締め切
async asynchronous concurrent parallel simultaneous thread gleichzeitig 非同期 並列 並行 同時
log trace debug verbose diagnostic protokoll ログ デバッグ
database db sql table datenbank データベース
row record entry item element zeile eintrag 行 項目 要素
column field attribute spalte feld 列 カラム フィールド
array list sequence collection vector slice liste 配列 リスト
map dictionary dict hash object 辞書 連想配列
string text character str zeichenkette zeichen 文字
integer int number numeric float digit zahl 数値 整数
empty null none nil undefined missing blank leer fehlend 空 未定義
computer machine pc laptop desktop device host local rechner gerät パソコン 端末 マシン 機種 本体
phone mobile smartphone iphone android cell handy スマホ 携帯 スマートフォン モバイル
screen display monitor panel bildschirm 画面 ディスプレイ
browser chrome firefox safari ブラウザ
site website page web url domain webseite seite サイト ページ ウェブ
internet online network wifi wireless netz netzwerk wlan ネット インターネット 回線 通信
storage disk drive ssd capacity space speicher festplatte ストレージ 容量 ディスク
memory ram heap allocation arbeitsspeicher メモリ
processor cpu chip core prozessor プロセッサ
image picture photo graphic screenshot bild foto 画像 写真
video clip recording movie film aufnahme 動画 映像 録画
sound audio speaker noise loud quiet volume ton lärm geräusch lautstärke 音声 音質 騒音
message mail email notification alert nachricht benachrichtigung メール メッセージ 通知
shortcut hotkey keybinding keyboard tastenkürzel ショートカット
command cli terminal shell console befehl コマンド ターミナル
documentation docs manual guide reference handbuch anleitung dokumentation ドキュメント マニュアル 説明書
deprecated obsolete legacy outdated unmaintained discontinued veraltet 非推奨 廃止
example sample demo instance snippet beispiel 例 サンプル
repo repository git リポジトリ
automatic auto automated autonomous automatisch 自動`;

const money = `
price cost fee charge rate pay expensive pricing preis kosten gebühr zahlen teuer tarif beitrag 価格 料金 値段 費用 金額 代金 手数料
cheap affordable budget inexpensive bargain günstig billig preiswert 安い 格安 安く
free complimentary gratis kostenlos umsonst 無料 無償
discount coupon promo deal offer voucher saving rabatt gutschein angebot ermäßigung 割引 クーポン セール 特典
refund reimburse return repay compensation erstattung rückgabe entschädigung 返金 返品 補償 払い戻
payment billing invoice checkout zahlung rechnung 支払 決済 請求
plan tier subscription membership abo abonnement mitgliedschaft プラン 会員 契約
salary wage income earn earnings compensation pay gehalt lohn einkommen verdienen 給与 給料 年収 収入 賃金
revenue profit sales turnover umsatz gewinn erlös 売上 利益 収益
loan credit mortgage debt borrow financing kredit darlehen schulden hypothek ローン 融資 借金
fund funding invest grant donation subsidy sponsor förderung zuschuss spende investition 資金 投資 補助 助成 寄付
tax vat duty steuer abgabe 税
insurance coverage cover policy insured versicherung absicherung 保険 補償
warranty guarantee garantie gewährleistung 保証
retirement pension retire rente ruhestand altersvorsorge 年金 退職 引退
fine penalty sanction punishment strafe bußgeld 罰金 罰則 処分
shipping delivery ship dispatch arrive versand lieferung 配送 送料 発送 配達
company business firm corporation enterprise organization employer unternehmen firma betrieb konzern 会社 企業 事業者
customer client user buyer consumer kunde nutzer verbraucher 顧客 利用者 ユーザー
employee staff worker team personnel mitarbeiter beschäftigte personal 従業員 社員 職員 スタッフ
job career position role hire employment recruit beruf stelle arbeit 仕事 職業 採用 求人
boss ceo president director head leader chef vorsitzende leiter geschäftsführer 社長 代表 会長
law legal lawyer attorney court regulation statute gesetz recht anwalt gericht vorschrift verordnung 法律 弁護士 裁判 規制 法令
rule policy guideline terms requirement regel richtlinie 規則 ルール 規約 方針
forbid prohibit ban disallow illegal cannot restrict verbot verboten untersagt 禁止 違法 不可
contract agreement license vertrag vereinbarung lizenz 契約 ライセンス`;

const qualities = `
advantage benefit pro strength upside favor merit vorteil nutzen stärke 利点 メリット 長所 強み 魅力
disadvantage drawback downside con flaw weakness limitation caveat nachteil schwäche 欠点 デメリット 短所 弱点 難点
risk danger hazard warning caution harm unsafe risiko gefahr warnung 危険 リスク 注意 警告
reason cause because why due purpose goal aim motive grund ursache weil deshalb ziel zweck 理由 原因 目的 なぜ 背景 狙い
effect impact result consequence outcome affect influence wirkung folge auswirkung ergebnis einfluss 影響 効果 結果
way method approach technique step procedure process instruction verfahren schritt vorgehen 方法 手順 やり方 仕方 手段
type kind category class variety sort art sorte typ 種類 分類 タイプ
feature capability functionality characteristic merkmal eigenschaft 機能 特徴 性質 性格
meaning definition mean define term stand bedeutung begriff definition 意味 定義 用語 由来
name call title label nickname nennen bezeichnung heißen 名前 名称 呼び 呼ば 愛称
summary overview recap tldr zusammenfassung überblick 要約 概要 まとめ
limit maximum max cap quota threshold exceed largest grenze höchstens maximal obergrenze 上限 最大 制限 限度 以下 以内
minimum min least smallest mindestens minimal untergrenze 最小 最低 下限 以上
size dimension large big width height length größe maße breite höhe länge サイズ 大きさ 寸法 長さ
small tiny compact mini portable klein kompakt 小さ 小型 コンパクト
weight weigh heavy lightweight lb kg gram pound ounce gewicht wiegen schwer 重さ 重量 軽量
speed fast quick slow performance latency throughput geschwindigkeit schnell langsam leistung 速度 高速 速い 遅い 性能
duration long last hour minute day week month dauer dauern stunden 期間 時間
often frequency interval daily weekly monthly regularly häufig oft täglich regelmäßig 頻度 毎日 間隔
amount number total count quantity anzahl menge summe insgesamt 合計 総数 件数 人数
share percent percentage proportion ratio fraction anteil prozent quote 割合 比率 パーセント シェア
average typical usually normally mean generally durchschnitt üblich meist 平均 通常 一般
new latest recent newest modern neu aktuell 最新 新しい 新規
old previous former earlier past originally history früher ehemalig damals ursprünglich 以前 昔 かつて 当初 歴史 過去
future upcoming next plan roadmap forecast expect outlook zukunft künftig prognose geplant 今後 将来 予定 予測
easy simple beginner basic straightforward einfach leicht anfänger 簡単 初心者 容易
hard difficult complex complicated advanced schwierig kompliziert 難しい 困難 複雑
popular common favorite bestselling beliebt verbreitet 人気 定番 有名
alternative instead other option competitor stattdessen 代替 代わり
same equal identical equivalent similar gleich identisch ähnlich 同じ 同様 同等
whole entire full complete all ganz vollständig komplett 全体 全文 全部 すべて
wrong incorrect invalid mistake bad falsch ungültig 間違 誤り 不正
review rating testimonial feedback score bewertung erfahrung kritik 評価 レビュー 口コミ 評判
durable sturdy reliable robust lifespan haltbar stabil zuverlässig 耐久 寿命 丈夫
waterproof water resistant rain splash wasserdicht 防水
color colour shade finish farbe 色 カラー
material fabric ingredient contain composition zutat stoff inhaltsstoff 素材 材料 成分 原料
temperature heat warm hot cold degree temperatur wärme kalt grad 温度 気温`;

const things = `
contact phone telephone tel call hotline kontakt telefon 連絡 電話 問い合わせ
location address place located headquarters venue standort adresse ort sitz 場所 住所 所在地 会場
hours open opening schedule öffnungszeiten geöffnet 営業時間 受付時間 開館 時間帯
country nation region state area international land staat gebiet 国 地域 地方
city town urban village stadt dorf gemeinde 都市 都会 田舎
house home apartment property building housing haus wohnung gebäude immobilie 住宅 家 建物 物件
car vehicle auto truck driver auto fahrzeug wagen pkw 自動車 車両 車
travel trip flight journey vacation holiday tour reise flug urlaub 旅行 観光
luggage baggage bag suitcase gepäck koffer 荷物
hotel accommodation lodging room stay unterkunft übernachtung ホテル 宿泊
food meal eat diet dinner lunch nutrition essen ernährung mahlzeit 食事 食べ 栄養
child kid baby toddler teen family kind kinder jugendliche 子供 子ども 児童
people person population resident citizen menschen bevölkerung einwohner bürger 人口 住民 市民
participant attendee member subject teilnehmer mitglied proband 参加者 メンバー
student school college university schüler schule studium hochschule 学生 学校 大学
teacher coach mentor trainer instructor lehrer 先生 教師 講師
doctor physician clinic hospital medical arzt klinik krankenhaus 医師 病院 医療
illness disease symptom infection condition krankheit erkrankung beschwerden 病気 症状 感染
treatment therapy medicine drug medication cure dose behandlung therapie medikament 治療 薬
pain injury hurt ache accident schmerz verletzung unfall 痛み 怪我 事故
exercise workout fitness training sport 運動 トレーニング
pet dog cat animal haustier hund katze tier ペット 動物
power electricity energy battery charge watt strom energie akku 電力 電源 電池 バッテリー 充電
climate warming emission carbon environment sustainable klima umwelt nachhaltig 気候 温暖化 環境
study research paper survey report article studie untersuchung forschung umfrage bericht 研究 調査 論文 報告
government ministry authority agency regierung behörde ministerium 政府 行政 自治体
election vote ballot voter wahl stimme wähler 選挙 投票
military army veteran soldier war militär armee krieg 軍 戦争
press media news newspaper presse medien zeitung 報道 新聞 メディア
author writer editor autor verfasser 著者 筆者 作者
event conference meeting festival veranstaltung treffen konferenz イベント 会議 開催
crowded busy congestion peak traffic andrang überlastet 混雑 混む 渋滞`;

const everyday = `
talk communicate speak discuss debate sprechen reden diskutieren debatte 話す 議論 会話 相談
remember memory recall forget erinnern gedächtnis vergessen 記憶 思い出 覚え 忘れ
fear worry afraid anxiety concern scared angst sorge befürchten 不安 心配 恐れ 懸念
hope wish desire want hoffen hoffnung wunsch wünschen 希望 願い 期待 望む
like love enjoy favorite prefer mögen lieben gefallen 好き 気に入 好み
criticize criticism complain complaint object oppose kritik kritisieren beschwerde vorwurf 批判 苦情 不満 反対
agree approve accept consent endorse zustimmung zustimmen genehmigen akzeptieren rückhalt 賛成 承認 同意
refuse reject deny decline ablehnen verweigern zurückweisen 拒否 断る 却下
quit abandon resign leave withdraw aufgeben verzichten rücktritt zurücktreten verlassen やめ 辞め 諦め 断念 撤退
help assist aid support helfen hilfe unterstützung 支援 助け 援助 役立
provide offer supply give deliver bieten anbieten liefern versorgen bereitstellen 提供 供給
cause trigger lead prompt auslösen auslöser anlass verursachen きっかけ 契機 発端
happen occur arise passieren geschehen auftreten 発生 起こ 起き
lose loss lost disappear vanish verlieren verlust verschwinden 失う 失わ 消え 紛失
break damage defective corrupt kaputt defekt schaden beschädigt 故障 壊れ 破損
leak expose disclose reveal offenlegen preisgeben leck 漏洩 漏れ 流出
restore renovate refurbish rebuild renovieren restaurieren sanieren umbau 改修 改装 修復
succeed success achieve accomplish milestone erfolg erreichen gelingen 成功 達成 実現
decline collapse downturn recession crisis krise rezession niedergang 衰退 不況 危機 低迷
lawsuit sue trial plaintiff verdict klage prozess urteil verfahren 訴訟 告訴 判決
evidence proof prove beweis nachweis beleg 証拠 証明 根拠
quote quotation cite citation zitat zitieren 引用 名言
first initial earliest pioneer erste erstmals zuerst 最初 初めて 初の 初代
last final eventually finally letzte zuletzt schließlich 最後 最終 結局
best top winner leading beste spitze führend 最高 一番 最も 最適
highest peak record höchste höhepunkt rekord ピーク 最高 最多
accurate precise exact accuracy precision genau präzise genauigkeit 正確 精度
important essential crucial critical vital significant wichtig entscheidend wesentlich 重要 大切 大事 不可欠
enough sufficient adequate genug ausreichend genügen reichen 十分 足り
temporary transient temporarily vorübergehend befristet vorläufig 一時 暫定
permanent persistent forever dauerhaft endgültig 永久 永続 恒久
private internal confidential sensitive intern privat vertraulich 内部 非公開 機密
public external extern öffentlich 外部 公開
comfort comfortable comfy cozy bequem komfort gemütlich 快適 心地
distance range far mile km entfernung reichweite strecke 距離 範囲
age old year alter jahre 年齢
date timestamp time datetime datum zeitpunkt uhrzeit termin 日付 日時 時刻
spec specification standard rfc norm spezifikation 仕様 規格
syntax grammar notation format schreibweise 構文 書式 記法 書き方
constraint bound restriction restrict einschränkung beschränkung 制約 制限
parent base ancestor superclass inherit erben vererbung 継承 親
child descendant subclass nested inner verschachtelt 入れ子 ネスト
free deallocate release drop cleanup freigeben 解放
conflict collision clash konflikt kollision 競合 衝突
brand manufacturer maker vendor provider supplier marke hersteller anbieter メーカー ブランド 製造元
partner partnership alliance cooperation collaboration partnerschaft kooperation zusammenarbeit 提携 協力 協業
measure action step initiative massnahme vorkehrung 対策 措置 施策 取り組
trend development tendency entwicklung tendenz 傾向 動向 推移
technology technical technique technik technisch technologie 技術
vacation pto leave holiday urlaub ferien 休暇 有給 休み
tv television fernseher fernsehen テレビ
music song album audio stereo musik lied 音楽 楽曲
game gaming gamer play spiel spielen ゲーム
book novel literature buch roman 書籍 小説
clothing clothes apparel garment wear kleidung mode 衣類 洋服
store shop outlet laden geschäft filiale 店舗 ショップ
local regional rural lokal regional ländlich 地方 地元 ローカル
weather rain snow wind storm wetter regen schnee 天気 天候
forest tree wood wald baum holz 森林
religion church worship mass kirche gottesdienst 宗教 教会`;

export const senses = [actions, software, money, qualities, things, everyday];
