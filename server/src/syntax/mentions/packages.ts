// Libraries in a text. Only a manifest can tell which of its words are their names.
import type { SourceFile } from '../../files/source-file';
import { bodyStartOf } from '../markdown';
import { Certainty, Mention } from './mention';

const WORD = /(?<![\w/.@$-])@?[a-z][\w./-]{1,80}(?<=\w)(?!['’]s|\w)/gi;
/** The number is not a least version, a size or the start of a range. */
const VERSION =
  /^((?: (?:CSS|JS))?[`*]{0,3}(?:@\^?| ?\(?v| \(?(?:version )?\^?))(\d{1,3})((?:\.(?:\d+|x))*)(?![\w+%/–-]|\.\w|\)? ?\+| (?:or|and|to) (?:later|newer|above|higher|up|v?\d))/;
const REACH = 200;
const COUNTED =
  /^ (?:step|way|time|thing|item|line|file|day|week|minute|second|task|action|space|col|char)s?\b/i;
const USED =
  /(?:\b(?:uses?|using|prefer|import|npx|(?:built|tests?|tested|validated?) with)|使用|基于)\W{0,4}$/i;

const CHANGE =
  /\b(?:since|until|before|unlike|migrat\w+|upgrad\w+|introduced|added in|compatib\w+|older|earlier|legacy|at least|minimum|vs)\b|→|->|迁移|升级|兼容|以上/i;

export class PackageWord extends Mention {
  /** `request` and `debug` are also words, so a name must stand out. */
  override get wording(): Certainty {
    const { file, start, end, target } = this;
    const before = file.text.slice(Math.max(0, start - 16), start);
    // A package that a command picks is another rule's.
    if (/(?:--filter|workspace|-[Fw])[ =]["']?$/.test(before)) return Certainty.doubtful;
    const isQuoted = before.endsWith('`') && file.text[end] === '`';
    // YAML is a format, whatever package has its name.
    const isProper = /^[A-Z][a-z]/.test(target) && /(?:[\p{L},:+(] ?|\*\*)$/u.test(before);
    const standsOut =
      isQuoted || isProper || /^@|[a-z][A-Z]|[A-Z]{2}[a-z]|-/.test(target) || USED.test(before);
    return standsOut ? Certainty.likely : Certainty.doubtful;
  }

  /** Whether its line compares versions, or tells when something came. */
  get tellsOfChange(): boolean {
    const { file, start, end } = this;
    const line = file.lineAt(start);
    return CHANGE.test(
      file.text.slice(Math.max(line.start, start - REACH), Math.min(line.end, end + REACH)),
    );
  }

  /** The version that follows the name. `isMarked` is for one that cannot be a count. */
  get version(): (Mention & { major: number; isMarked: boolean }) | undefined {
    const { file, end } = this;
    const [whole, lead = '', major = '', rest = ''] =
      VERSION.exec(file.text.slice(end, end + 40)) ?? [];
    if (!whole) return undefined;
    const isCount = COUNTED.test(file.text.slice(end + whole.length, end + 40));
    const isMarked = /[@v]/.test(lead) || !!rest || (/[A-Z]/.test(this.target) && !isCount);
    const version = new Mention(file, major + rest, end + lead.length);
    return Object.assign(version, { major: Number(major), isMarked });
  }
}

/** Equal for the ways in which one library is written: `next`, Next.js, `@angular/core`, Angular. */
export function packageKeyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/^@(.+)\/core$/, '$1')
    .replace(/[\s_.-]/g, '')
    .replace(/(?<=...)(?:js|css)$/, '');
}

/** The words of the body, and pairs of them such as React Router, whose keys are known. */
export function packagesIn(file: SourceFile, isKnown: (key: string) => boolean): PackageWord[] {
  const from = bodyStartOf(file);
  const words = [...file.text.slice(from).matchAll(WORD)];
  const found: PackageWord[] = [];
  const verdicts = new Map<string, boolean>();
  const isName = (text: string): boolean =>
    verdicts.get(text) ?? !!verdicts.set(text, isKnown(packageKeyOf(text))).get(text);
  for (const [position, { 0: word, index }] of words.entries()) {
    const next = words[position + 1];
    const isPair =
      /^[A-Z]/.test(next?.[0] ?? '') &&
      file.text.startsWith(` ${next?.[0]}`, from + index + word.length);
    const name = [...(isPair ? [`${word} ${next?.[0]}`] : []), word].find(isName);
    if (name && from + index >= (found.at(-1)?.end ?? 0))
      found.push(new PackageWord(file, name, from + index));
  }
  return found;
}
