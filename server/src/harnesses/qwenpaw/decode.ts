// QwenPaw takes the first of UTF-8, GBK, cp1252 and Latin-1 that Python can decode a file with.
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { encodingCause } from '../../model/unreadable';
import { universalText } from '../kit/python';

/** The patterns below are for bytes, held one to a character. */
const HIGH_SEQUENCE = /[\x80-\xff][^]?/g;
const GBK_PAIR = /^[\x81-\xfe][\x40-\x7e\x80-\xfe]$/;
/** Pairs that later standards added to GBK, and that Python rejects. */
const LATER_PAIR =
  /\xa2\xe3|\xa3\xa0|\xa6[\xd9-\xdf\xec\xed\xf3]|\xa8[\xbc\xbf]|\xa9[\x89-\x95]|\xfe[\x50-\xa0]/;
const PRIVATE_USE = /[\ue000-\uf8ff\ufffd]/;
const NOT_IN_CP1252 = /[\x81\x8d\x8f\x90\x9d]/;
/** Bytes 0x80 to 0x9f. Some releases of Node decode cp1252 as Latin-1. */
const CP1252 = '€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ';

export interface Decoded {
  /** With LF for every line ending. */
  readonly text: MappedText;
  readonly causes: readonly Cause[];
}

export function decode(file: SourceFile): Decoded {
  const { bytes } = file.content;
  const isBinary = file.content.hasNul;
  const causes = isBinary ? [encodingCause(file, 'garbles')] : [];
  // Unsaved text has no bytes yet, and is taken to be saved in an encoding that holds it.
  if (!bytes) return { text: universalText(file), causes };

  const raw = bytes.toString('latin1');
  const gbk = asGbk(bytes, raw);
  const text = byLine(file, gbk ?? asWestern(raw));
  if (isBinary) return { text, causes };
  if (gbk !== undefined) return { text, causes: isWestern(raw) ? misreadAsGbk(file, text) : [] };
  // Western text has no long runs of accented letters.
  return { text, causes: /[\x80-\xff]{4}/.test(raw) ? [encodingCause(file, 'garbles')] : [] };
}

function asGbk(bytes: Buffer, raw: string): string | undefined {
  for (const [pair] of raw.matchAll(HIGH_SEQUENCE)) {
    if (!GBK_PAIR.test(pair) || LATER_PAIR.test(pair)) return undefined;
  }
  const text = new TextDecoder('gbk').decode(bytes);
  return PRIVATE_USE.test(text) ? undefined : text;
}

function asWestern(raw: string): string {
  if (NOT_IN_CP1252.test(raw)) return raw;
  return raw.replace(/[\x80-\x9f]/g, (byte) => CP1252.charAt(byte.charCodeAt(0) - 0x80));
}

/** Whether what passes as GBK is accented letters inside words, each swallowing the next letter. */
function isWestern(raw: string): boolean {
  const pairs = [...raw.matchAll(HIGH_SEQUENCE)];
  const inWords = pairs.filter(({ 0: pair, index }) => {
    const neighbours = raw.charAt(index - 1) + raw.charAt(index + 2);
    return /[a-z]$/i.test(pair) && /[a-z]/i.test(neighbours);
  });
  return inWords.length * 2 >= pairs.length;
}

function misreadAsGbk(file: SourceFile, { text }: MappedText): Cause[] {
  const word = /[a-z]{0,20}\P{ASCII}\p{L}{0,20}/iu.exec(text)?.[0] ?? '';
  const reason = msg(
    'It is not UTF-8, and its bytes pass as GBK: the model reads "{0}".',
    excerpt(word),
  );
  return [{ ...encodingCause(file, 'garbles'), reason }];
}

/** An editor decodes these bytes in its own way, so only lines can be matched to the source. */
function byLine(file: SourceFile, decoded: string): MappedText {
  const lines = decoded.split(/\r\n?|\n/).map((line, index) => {
    const source = file.lineAt(file.lineStarts[index] ?? file.text.length);
    const isSame = line === file.text.slice(source.start, source.end);
    return isSame ? MappedText.of(file, source) : MappedText.standingFor(line, source);
  });
  return MappedText.join(lines, '\n');
}
