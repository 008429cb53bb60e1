import { unescape } from 'node:querystring';
import type { SourceFile } from '../../files/source-file';
import { bodyStartOf } from '../markdown';
import { Certainty, Mention } from './mention';

const LINK =
  /\]\([ \t]{0,8}(?:<([^<>\r\n]{1,400})>|((?:[^\s()<>[\]]|\([^\s()]{0,80}\)){1,400}))(?=\)|[ \t]{1,8}["'])|^ {0,3}\[[^\]^\r\n]{1,200}\]:[ \t]{1,8}(\S{1,400})[ \t]{0,8}$/gm;
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[#/\\~])/i;
const PLACEHOLDER =
  /[{}$*|%"'`,…]|\.{3}|(?:^|\/)(?:path\/to|your[-_]|my[-_]|x{3}|foo\b|bar\b|(?:[xyz]|example|file|filename|name|image|url|link|path|slug)\.\w+$)|NNN|YYYY|XXX/;
const FILE_LIKE = /^\.\.?\/|\/$|\.[a-z]\w{0,7}$/i;
/** A site, or a page of the forge that holds the repository. */
const HOST_LIKE =
  /^(?:(?:\.\.\/)+(?:pulls?|issues|releases|wiki|actions|discussions|commits?|blob|tree)(?:\/(?:\d|new|main|master|latest|tag|workflows)|$)|www\.|[\w-]+\.(?:com|org|net|io|dev|ai|cn)(?:\/|$))/i;
const QUOTED = /`((?=[^`\s]*[/.])[\p{L}\p{N}_.@][\p{L}\p{N}_./@-]{2,200})(?::\d[\d-]*)?`/gu;
const EXTENSION =
  'mdx?|mdc|txt|rst|[cm]?[jt]sx?|py|go|rs|rb|php|java|kt|swift|cs|c|h|cc|cpp|hpp|exs?|lua|dart|vue|svelte|sh|ps1|sql|proto|jsonc?|ya?ml|toml|xml|html|s?css|csv';
const HAS_EXTENSION = new RegExp(`[^./]\\.(?:${EXTENSION})$`);
/** Chinese has no spaces, so only a file's extension can end a path with such letters. */
const PLAIN = new RegExp(
  String.raw`(?<=^|[\s\x60'"([*=,|\u3000-\u9fff\uff00-\uffef])(?:[\w.-]{1,80}/(?:[\p{L}\p{N}_./@-]{0,200}?\.(?:${EXTENSION})(?![\w/-]|\.\w)|[\w./@-]{0,200})|[\w.-]{1,80}\.(?:${EXTENSION})(?![\w/(-]|\.\w))`,
  'gmu',
);
/** What goes on with a glob or a placeholder. Two stars end bold text. */
const UNFINISHED = /^(?:[<{$[%…]|\*(?!\*))/;
const FROM_VARIABLE =
  /(?:\$\{?((?:[A-Z]+_)?SKILL_DIR|CLAUDE_PLUGIN_ROOT)\}?|\{(baseDir)\})"?\/([\p{L}\p{N}_./-]*?\.[a-z]\w*(?![\w./-])|[\w./-]+)/gu;
const IN_HOME =
  /(?:~|\$HOME|\$\{HOME\}|\$\{?[A-Z]+_HOME\}?)"?\/(?:[\w.-]+\/){0,6}?skills\/([\w.-]+)\/([\p{L}\p{N}_./-]*[\p{L}\p{N}])/gu;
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
    const isReal = !PLACEHOLDER.test(this.target) && !HOST_LIKE.test(this.target);
    if (isReal && /[^./]\/./.test(this.target)) return Certainty.likely;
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

export function hasFileExtension(path: string): boolean {
  return HAS_EXTENSION.test(path);
}

/** The path without a full stop, or its folder where a glob or a placeholder goes on from it. */
function finished(file: SourceFile, path: string, end: number): string {
  return UNFINISHED.test(file.text.slice(end, end + 2))
    ? path.slice(0, path.lastIndexOf('/') + 1)
    : path.replace(/(?<=[^./])\.+$|(?<=\/)\.$|\.{3}$/, '');
}

class PlainPath extends Mention {
  /** Two words with a slash between them are most often a choice, as in "and/or". */
  override get wording(): Certainty {
    const { target } = this;
    if (PLACEHOLDER.test(target) || HOST_LIKE.test(target)) return Certainty.doubtful;
    const isFile = hasFileExtension(target);
    if (/[^./]\/./.test(target))
      return isFile || target.endsWith('/') ? Certainty.likely : Certainty.possible;
    // Not the name of a library, such as Node.js.
    return /^[A-Z]\w*\.js$/.test(target) ? Certainty.doubtful : Certainty.possible;
  }

  /** In a program or a sample of a document, it is that one's own. */
  override get certainty(): Certainty {
    const isRemark = /^\s*#\s*$/.test(
      this.file.text.slice(this.file.lineAt(this.start).start, this.start),
    );
    const isInSample = this.place === 'fence' && (isRemark || !this.isInShell);
    return isInSample ? this.atMost(Certainty.doubtful) : this.wording;
  }
}

/** Relative paths in the body that are a word among others: in prose, in a command or in a fence. */
export function plainPathsIn(file: SourceFile, others: readonly Mention[]): Mention[] {
  const from = bodyStartOf(file);
  const taken = new Set(others.map(({ start }) => start));
  return [...file.text.matchAll(PLAIN)].flatMap(({ 0: word, index }) => {
    const path = finished(file, word, index + word.length);
    const isOwn = index >= from && !taken.has(index) && /[^./]/.test(path);
    return isOwn ? new PlainPath(file, path, index) : [];
  });
}

class VariablePath extends Mention {
  override get certainty(): Certainty {
    const isInSample = this.place === 'fence' && !this.isInShell;
    return isInSample || PLACEHOLDER.test(this.target) ? Certainty.doubtful : Certainty.certain;
  }
}

/** From a skill's folder or a plugin's. The range takes in the variable, and the target is the path from it. */
export function variablePathsIn(
  file: SourceFile,
): (Mention & { variable: string; from: 'skill' | 'plugin' })[] {
  return [...file.text.matchAll(FROM_VARIABLE)].flatMap((match) => {
    const { 0: whole, 3: typed = '', index } = match;
    const variable = match[1] ?? match[2] ?? '';
    const end = index + whole.length;
    const path = finished(file, typed, end);
    const from = variable === 'CLAUDE_PLUGIN_ROOT' ? ('plugin' as const) : ('skill' as const);
    const mention = new VariablePath(file, path, index, end - typed.length + path.length);
    return path ? Object.assign(mention, { variable, from }) : [];
  });
}

/** Paths into a skill that is installed in a home. The target is the path from that skill's folder. */
export function homePathsIn(file: SourceFile): (Mention & { skill: string })[] {
  return [...file.text.matchAll(IN_HOME)].map(({ 0: whole, 1: skill = '', 2: path = '', index }) =>
    Object.assign(new Mention(file, path, index, index + whole.length), { skill }),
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
