const ENGLISH = new Set(
  `the and for with to of from that this when use using into your you or by on is are it its via
  which what how any all across through without about should will can not user users`.split(/\s+/),
);

/** Frequent words and opening verbs of other languages in Latin letters, none of them English. */
const FOREIGN = new Set(
  `de del el la los las una un para por con que y en cuando usar como su sus al se
  da dos das em um uma com ao ou quando seu sua pelo pela
  le les des du et pour avec une dans sur est lorsque quand aux ce cette vous
  der und mit von zu zum zur ein eine einen einer wenn oder den dem im auf aus bei nach wird ist
  il di della delle dei degli che gli nel nella questo questa
  het een voor van wanneer naar och att av og til som
  dan yang untuk dengan atau dari ini saat ketika ve ile bir veya bu
  dla oraz lub gdy na się jest pro nebo ja tai kun cho khi
  Erstellt Erzeugt Generiert Analysiert Crea Genera Analiza Revisa Cria Gera Analisa`.split(/\s+/),
);

const QUOTATION = /"[^"\n]{1,120}"|“[^“”]{1,120}”|「[^「」]{1,120}」|`[^`]{1,120}`/g;

function hasForeignLatinWords(text: string): boolean {
  let lead = 0;
  for (const word of text.split(/[\s,;:]+/)) {
    if (ENGLISH.has(word.toLowerCase())) lead--;
    else if (FOREIGN.has(word)) lead++;
    else if (/[À-ÖØ-öø-ɏḀ-ỿ]/.test(word)) lead += 0.75;
  }
  return lead > 0;
}

/** Whether the prose is English, Chinese or a mix. What it quotes may be in any language. */
export function isReadable(text: string): boolean {
  const prose = text.replace(QUOTATION, ' ');
  const count = (script: RegExp): number => prose.match(script)?.length ?? 0;
  const latin = count(/[A-\u036f]/g);
  const han = count(/[\u4e00-\u9fff]/g);
  const kana = count(/[\u3041-\u30fa]/g);
  const other = count(/[\u0370-\u1dff\uac00-\ud7a3]/g);
  if (kana * 10 > han + latin / 2) return false;
  if (other * 8 > han * 2 + latin) return false;
  return han * 8 > latin || !hasForeignLatinWords(prose);
}
