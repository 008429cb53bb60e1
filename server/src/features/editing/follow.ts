// The edits by which the paths in a text go on leading where they did, once some things have moved.
import picomatch from 'picomatch';
import { basesOf, bundledFilesOf, lookupsOf, ownFilesOf, type Project } from '../../engine';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import type { TextEdit } from '../../model/cause';
import { Certainty, Mention, mentionsOf } from '../../syntax/mentions';
import { overlap } from '../check/fixes';
import { asImport, asIs, asLink, asScalar, asWord, shapedLike, type Spelling } from './spelling';
import { promptSourceOf } from './subject';

export interface Edits {
  readonly edits: readonly TextEdit[];
  /** Where the text may mean something else. A person chooses among these. */
  readonly uncertain?: readonly TextEdit[];
}

/** Gives the path that leads to the same thing after the moves. */
export type After = (path: string) => string;

interface Proposal extends TextEdit {
  readonly isCertain: boolean;
}

/** The new target of a link whose folder goes from `base` to `nextBase`; nothing if the old one holds. */
export function redirected(
  base: string,
  nextBase: string,
  target: string,
  after: After,
): string | undefined {
  const next = after(paths.resolve(base, target));
  if (paths.resolve(nextBase, target) === next) return undefined;
  return paths.isAbsolute(target) ? next : paths.relativePosix(nextBase, next) || '.';
}

/** Of two that overlap, the first. */
function apart(all: readonly Proposal[]): Proposal[] {
  const kept: Proposal[] = [];
  for (const each of all) {
    if (!overlap([each], kept)) kept.push(each);
  }
  return kept;
}

/** The project's agent files, and the texts that its skills lead to. */
export function agentFilesOf(project: Project): SourceFile[] {
  const all = new Set([...ownFilesOf(project), ...bundledFilesOf(project)]);
  return [...all]
    .flatMap((path) => project.files.tryRead(path) ?? [])
    .filter(({ isUtf8 }) => isUtf8);
}

/** In a file that no agent reads, such as a changelog, only links change: a path there may tell of the past. */
export function editsIn(project: Project, texts: readonly SourceFile[], after: After): Edits {
  const { files } = project;
  const agentFiles = new Set(agentFilesOf(project).map(({ path }) => files.identity(path)));
  const all = texts.flatMap((file) => {
    const text = new MovingText(project, file, after);
    const isAgentFile = agentFiles.has(files.identity(file.path));
    return apart([...text.entries(), ...text.links(), ...(isAgentFile ? text.otherPaths() : [])]);
  });
  return byCertainty(all);
}

export function byCertainty(all: readonly Proposal[]): Edits {
  const only = (wanted: boolean): TextEdit[] =>
    all.flatMap(({ isCertain, ...edit }) => (isCertain === wanted ? edit : []));
  return { edits: only(true), uncertain: only(false) };
}

class MovingText {
  private readonly folder: string;
  private readonly nextFolder: string;
  private readonly root: string;
  /** An agent also tries a path from where it was started. */
  private readonly bases: readonly string[];

  constructor(
    private readonly project: Project,
    private readonly file: SourceFile,
    private readonly after: After,
  ) {
    const { files } = project;
    const real = files.realPath(file.path);
    this.folder = paths.dirname(real);
    this.nextFolder = paths.dirname(after(real));
    this.root = files.realPath(project.root);
    const others = basesOf(project, file.path).map((each) => files.realPath(each));
    this.bases = [...new Set([this.folder, ...others, this.root])];
  }

  /** A prompt's `include` and `tools`. Of a glob, the folder that it starts from. */
  entries(): Proposal[] {
    const { project, file, folder, nextFolder, after } = this;
    if (!/^\s*(?:include|tools)\b/m.test(file.text)) return [];
    return (promptSourceOf({ project, file })?.entries ?? []).flatMap((entry) => {
      const isPlain = project.files.exists(paths.resolve(folder, entry.name));
      const { base, glob } = isPlain ? { base: entry.name, glob: '' } : picomatch.scan(entry.name);
      const moved = entry.paths.length > 0 && redirected(folder, nextFolder, base, after);
      if (!moved) return [];
      const literal = glob ? moved.replace(/[()[\]{}!*?]/g, '\\$&') : moved;
      const next = glob ? `${literal}/${glob}`.replace(/^\.\//, '') : literal;
      const text = asScalar(file, entry, shapedLike(entry.name, next));
      return { ...file.at(entry), text, isCertain: true };
    });
  }

  /** One in code is only shown. */
  links(): Proposal[] {
    return mentionsOf(this.file, 'link').flatMap((link) =>
      this.follow(link, asLink, () => link.certainty > Certainty.none, { isFromFile: true }),
    );
  }

  otherPaths(): Proposal[] {
    const { file } = this;
    const isMeant = (each: Mention) => (): boolean => this.isMeant(each);
    return [
      ...mentionsOf(file, 'import').flatMap((each) =>
        this.follow(each, asImport, () => each.certainty > Certainty.doubtful, {
          isFromFile: true,
        }),
      ),
      ...mentionsOf(file, 'variablePath').flatMap((each) => this.fromVariable(each)),
      ...mentionsOf(file, 'quotedPath')
        .filter(({ wording }) => wording > Certainty.none)
        .flatMap((each) => this.follow(each, asIs, isMeant(each))),
      ...[...mentionsOf(file, 'otherPath'), ...mentionsOf(file, 'plainPath')].flatMap((each) =>
        this.follow(each, asWord, isMeant(each)),
      ),
      ...mentionsOf(file, 'treePath').flatMap((each) => this.inTree(each)),
    ];
  }

  /** An example may use a real path by chance, and a program in a fence has files of its own. */
  private isMeant({ target, place, certainty, words }: Mention): boolean {
    if (words.isExample) return false;
    const hasFolder = /[^./]\/./.test(target);
    if (place === 'fence' && certainty <= Certainty.doubtful)
      return hasFolder && !/^\.\.?\//.test(target);
    return hasFolder || place !== 'prose' || target.includes('/');
  }

  /** A link or an import starts at its file's folder. Any other path from the root holds wherever its file goes. */
  private follow(
    at: Mention,
    spelling: Spelling,
    isCertain: () => boolean,
    { isFromFile = false } = {},
  ): Proposal[] {
    const { file, folder, root, after } = this;
    const [base, ...others] = this.basesFor(at.target);
    if (!base || (isFromFile && !this.bases.includes(base))) return [];
    const movesAlong = base === folder && (isFromFile || folder !== root);
    const next = redirected(base, movesAlong ? this.nextFolder : after(base), at.target, after);
    if (!next) return [];
    // A path that gives only its last steps cannot lead out of the folder that it leaves unsaid.
    const isLost = !this.bases.includes(base) && next.startsWith('../');
    const whole = isLost ? paths.relativePosix(root, paths.resolve(after(base), next)) : next;
    const text = spelling(file, at, shapedLike(at.target, whole));
    return [{ ...file.at(at), text, isCertain: others.length === 0 && isCertain() }];
  }

  /** Where the path starts. With several, it may be any of them, and the first is one that moves. */
  private basesFor(target: string): string[] {
    const { project, after, bases } = this;
    const { files } = project;
    const existsIn = (base: string, path: string): boolean =>
      files.exists(paths.resolve(base, path));
    const known = bases.find((base) => existsIn(base, target));
    if (known) return [known];
    const steps = target.split('/').filter(Boolean);
    const [first] = steps;
    if (!first || steps.length < 2) return [];
    // It may name what is yet to be made, in a folder that is there.
    const holder = bases.find(
      (base) => steps.length > 2 && existsIn(base, steps.slice(0, 2).join('/')),
    );
    if (holder && !first.startsWith('..')) return [holder];
    const stays = (base: string): number => Number(!redirected(base, after(base), target, after));
    return lookupsOf(project, this.file.path)
      .foldersWith(first)
      .map((base) => files.realPath(base))
      .filter((base) => existsIn(base, target))
      .sort((a, b) => stays(a) - stays(b));
  }

  /** The variable stays, and stands for the folder of the skill or the plugin that holds the file. */
  private fromVariable(at: Mention & { from: 'skill' | 'plugin' }): Proposal[] {
    const { file, after, project } = this;
    const holds = (folder: string, path: string): boolean =>
      project.files.exists(paths.resolve(folder, path));
    const base = paths
      .descent(this.root, this.folder)
      .findLast(
        (folder) => holds(folder, at.target) && (at.from === 'plugin' || holds(folder, 'SKILL.md')),
      );
    const next = base && redirected(base, after(base), at.target, after);
    if (!next) return [];
    const path = new Mention(file, at.target, at.end - at.target.length);
    const text = shapedLike(at.target, next);
    const isCode = at.place !== 'prose' && at.place !== 'frontmatter';
    return [
      {
        ...file.at(path),
        text: isCode ? asWord(file, path, text) : text,
        isCertain: !at.words.isExample,
      },
    ];
  }

  /** A drawing shows a new name in the old one's place. It cannot show a new folder. */
  private inTree(at: Mention): Proposal[] {
    const { file, after } = this;
    const [base, ...others] = this.basesFor(at.target);
    const path = base && paths.resolve(base, at.target);
    const typed = file.text.slice(at.start, at.end);
    const top = path && paths.ancestors(path)[typed.replace(/\/$/, '').split('/').length];
    const next = top && redirected(top, after(top), typed, after);
    if (!next || next.startsWith('..')) return [];
    return [{ ...file.at(at), text: shapedLike(typed, next), isCertain: others.length === 0 }];
  }
}
