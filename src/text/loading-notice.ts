/** A whole line that only asks the reader to wait. */
export const LOADING_NOTICE =
  /^[^\p{L}]*(?:(?:(?:page|content|app|data) (?:is )?)?(?:now |still )?loading(?:[^\p{L}]*|[ ,.…].{0,40}(?:\.\.\.|…|wait\W*))|(?:please wait|one moment|just a moment|redirecting|initiali[sz]ing|fetching)\b.{0,40}|.{0,30}(?:wird|werden) geladen.{0,30}|(?:lädt|lade|laden)(?:[^\p{L}]*| .{0,30}(?:\.\.\.|…))|(?:bitte warten|einen moment).{0,30}|.{0,20}(?:読み?込み?中|読み込んでいます|ロード中|ローディング中?|お待ち(?:ください|下さい)).{0,20})$/iu;
