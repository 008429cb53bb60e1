import { unescape } from 'node:querystring';
import type { SourceFile } from '../../files/source-file';
import { bodyStartOf } from '../markdown';
import { Certainty, Mention } from './mention';

const LINK =
  /\]\([ \t]{0,8}(?:<([^<>\r\n]{1,400})>|((?:[^\s()<>[\]]|\([^\s()]{0,80}\)){1,400}))(?=\)|[ \t]{1,8}["'])|^ {0,3}\[[^\]^\r\n]{1,200}\]:[ \t]{1,8}(\S{1,400})[ \t]{0,8}$/gm;
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[#/\\~])/i;
const PLACEHOLDER =
  /[{}$*|%"'`,…]|\.{3}|(?:^|\/)(?:path\/to|your[-_]|my[-_]|x{3}|foo\b|bar\b|(?:file|filename|name|image|url|link|path|slug)\.\w+$)|NNN|YYYY|XXX/;
const FILE_LIKE = /^\.\.?\/|\/$|\.[a-z]\w{0,7}$/i;
const HOST_LIKE = /^(?:www\.|[\w-]+\.(?:com|org|net|io|dev|ai|cn)(?:\/|$))/i;
const QUOTED = /`((?=[^`\s]*[/.])[\p{L}\p{N}_.@][\p{L}\p{N}_./@-]{2,200})(?::\d[\d-]*)?`/gu;
const FROM_VARIABLE = /\$\{?(CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR))\}?"?\/([\w./-]+)/g;
const ON_MACHINE =
  /(?<![\w./~-])(?:(\/mnt\/(?:user-data|skills|data)|\/home\/(?:claude|oai))\b|(?:\/Users|\/home|[A-Z]:[\\/]Users)[\\/]([\p{L}\p{N}][\p{L}\p{N}._-]*)(?=[\\/][\p{L}.]))[^\s`'")\]>,;，。]*/gu;
/** Stand-ins for a person, and the accounts of containers and CI. */
const NOBODY =
  /^(?:users?|user_?name|you|your.*|me|my.*|name|someone|foo|x+|example|test|dev|developer|alice|bob|jane|john|jdoe|shared|public|default|runner|node|ubuntu|vscode|app|appuser|linuxbrew|admin|agent|sandbox|coder|jovyan|ec2-user|用户名?)$/i;

class Link extends Mention {
  override get wording(): Certainty {
    const { target } = this;
    const isFile = FILE_LIKE.test(target) && !PLACEHOLDER.test(target) && !HOST_LIKE.test(target);
    return isFile ? Certainty.certain : Certainty.possible;
  }

  override get certainty(): Certainty {
    return this.place === 'span' || this.place === 'fence' ? Certainty.none : this.wording;
  }
}

/** Relative links and link definitions in the body. The range leaves out a `#fragment` or `?query`. */
export function linksIn(file: SourceFile): Mention[] {
  if (!file.text.includes('](') && !file.text.includes(']:')) return [];
  return [...file.text.matchAll(LINK)].flatMap((match) => {
    const target = match[1] ?? match[2] ?? match[3] ?? '';
    const [typed = ''] = target.split(/[#?]/, 1);
    const start = match.index + match[0].lastIndexOf(target);
    if (start < bodyStartOf(file) || !typed || NOT_RELATIVE.test(typed)) return [];
    const path = unescape(typed.replace(/\\([^\w\s])/g, '$1'));
    return new Link(file, path, start, start + typed.length);
  });
}

class QuotedPath extends Mention {
  /** Without a folder it may be any dotted word, and `../` alone names nothing. */
  override get wording(): Certainty {
    if (/[^./]\/./.test(this.target)) return Certainty.likely;
    return /[^./]/.test(this.target) ? Certainty.possible : Certainty.none;
  }

  override get certainty(): Certainty {
    return this.place === 'fence' ? this.atMost(Certainty.doubtful) : this.wording;
  }
}

/** Paths in the body that stand alone between backticks. */
export function quotedPathsIn(file: SourceFile): Mention[] {
  const from = bodyStartOf(file);
  return [...file.text.matchAll(QUOTED)]
    .filter(({ index }) => index >= from)
    .map(({ 1: path = '', index }) => new QuotedPath(file, path, index + 1));
}

/** The range takes in the variable, and the target is the path from it. */
export function variablePathsIn(file: SourceFile): (Mention & { variable: string })[] {
  return [...file.text.matchAll(FROM_VARIABLE)].map(
    ({ 0: whole, 1: variable = '', 2: path = '', index }) =>
      Object.assign(new Mention(file, path, index, index + whole.length), { variable }),
  );
}

/** Paths in some person's home, or in a product's sandbox. */
export function machinePathsIn(file: SourceFile): (Mention & { sandbox?: string })[] {
  if (!/\/(?:home|mnt)\/|Users[\\/]/.test(file.text)) return [];
  return [...file.text.matchAll(ON_MACHINE)]
    .filter(({ 2: person = '' }) => !NOBODY.test(person))
    .map(({ 0: whole, 1: sandbox, index }) =>
      Object.assign(new Mention(file, whole.replace(/\.$/, ''), index), { sandbox }),
    );
}
