// The paths in a text that lead nowhere. Two rules share them out: a skill's own files, and the rest.
import { cached } from '../../cached';
import type { Files } from '../../files/files';
import { isGitIgnored } from '../../files/git-ignore';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { groupBy } from '../../lists';
import { escapedForLink } from '../../syntax/markdown';
import {
  Certainty,
  hasFileExtension,
  mentionsOf,
  RELATIVE_PATHS,
  type Mention,
} from '../../syntax/mentions';
import type { RuleContext } from '../rule';
import { existsAsWritten } from './letter-case';
import { proseOf, skillFolderOf, withinLimit } from './prose';

/** Such a skill gives the paths of other skills as examples. */
const ABOUT_SKILLS =
  /(?:skills?|plugins?|hooks?|commands?)-(?:creat|writ|author|develop|build|mak|structur)|(?:writ|creat|author|build)\w*-(?:\w+-)?(?:skill|plugin)/i;

const WRITTEN = /(?:\S[ \t]+>|\btouch|\b(?:cp|mv)(?: +-\w+)* +\S+) +["']?([\w./-]+)/g;

export interface MissingPath {
  readonly mention: Mention;
  readonly kind: (typeof RELATIVE_PATHS)[number] | 'variablePath';
  /** The folders from which it may be meant, the likeliest first. */
  readonly bases: readonly string[];
  /** Whether it is plainly meant as a file of the skill, or of its plugin. */
  readonly isBundled: boolean;
}

type Candidate = Omit<MissingPath, 'isBundled'>;

export const missingPathsOf = cached((context: RuleContext): readonly MissingPath[] => {
  const file = proseOf(context);
  // In a template, every path is a placeholder.
  if (!file || /[\\/]_?template$/i.test(skillFolderOf(context) ?? '')) return [];
  const { files } = context;
  return withinLimit(context, candidatesIn(context, file))
    .filter(
      ({ mention, bases }) => !bases.some((base) => existsAsWritten(files, base, mention.target)),
    )

    .map((each) => ({ ...each, isBundled: isBundled(context, each) && isMeant(file, each) }))
    .sort((a, b) => a.mention.start - b.mention.start);
});

/** Whether the model is to find something there. A link's label is not followed. */
export function isMeant(file: SourceFile, { mention, kind }: Candidate): boolean {
  const isLabel = /^[`*]*\]\(/.test(file.text.slice(mention.end, mention.end + 5));
  const isAllowed = kind !== 'link' && (isLabel || mention.words.allowsAbsence);
  return !isAllowed && !madeIn(file).has(mention.target);
}

/** The paths that a command of the text writes. Its other mentions of them are about afterwards. */
const madeIn = perFile(
  ({ text }): ReadonlySet<string> =>
    new Set([...text.matchAll(WRITTEN)].map(([, path = '']) => path)),
);

/** Whether it is built or kept locally. That cannot be told where all of `base` is ignored. */
export function isLeftOutOfGit(files: Files, base: string, path: string): boolean {
  return isGitIgnored(files, path, !paths.extname(path)) && !isGitIgnored(files, base);
}

function candidatesIn(context: RuleContext, file: SourceFile): Candidate[] {
  const relative = RELATIVE_PATHS.flatMap((kind) =>
    (kind === 'treePath' ? treePathsOf(context, file) : mentionsOf(file, kind))
      .filter(({ wording }) => wording >= Certainty.possible)
      .map((mention) => ({ mention, kind })),
  );
  const [own = '', ...others] = relative.length > 0 ? context.bases() : [];
  const real = paths.dirname(context.files.realPath(file.path));
  const folders = {
    skill: skillFolderOf(context),
    plugin: context.fates.find(({ part }) => part.mount?.plugin)?.part.mount?.plugin?.folder,
  };
  return [
    ...relative.map((each) => {
      // An agent also tries a path from the skill's folder and from where it was started.
      const climbs = each.kind === 'link' && each.mention.target.startsWith('../');
      return {
        ...each,
        bases: climbs ? [own, real] : [...new Set([own, ...others, folders.plugin ?? own])],
      };
    }),
    ...mentionsOf(file, 'variablePath').flatMap((mention): Candidate[] => {
      const base = folders[mention.from];
      return base ? [{ mention, kind: 'variablePath', bases: [base] }] : [];
    }),
  ];
}

/** A drawing may have the project's name at its top. Then most of it is found without that. */
function treePathsOf(context: RuleContext, file: SourceFile): Mention[] {
  const { files, bases } = context;
  const found = (all: readonly Mention[]): number =>
    all.filter(({ target }) => bases().some((base) => files.exists(paths.resolve(base, target))))
      .length;
  return groupBy(withinLimit(context, mentionsOf(file, 'treePath')), ({ top }) => top).flatMap(
    (whole) => {
      const below = whole.map((each) => each.below);
      return found(whole) === 0 && found(below) * 2 >= below.length ? below : whole;
    },
  );
}

function isBundled(context: RuleContext, { mention, kind, bases }: Candidate): boolean {
  const folder = skillFolderOf(context);
  const { target, wording } = mention;
  if (kind === 'link')
    return !!folder && wording === Certainty.certain && mention.place === 'prose';
  const base = kind === 'variablePath' ? bases[0] : folder;
  if (!base || kind === 'treePath' || wording < Certainty.likely) return false;
  if (kind !== 'variablePath' && !isInSkill(context, base, target)) return false;
  return (
    !mention.words.isExample &&
    !ABOUT_SKILLS.test(paths.basename(folder ?? context.path)) &&
    !isLeftOutOfGit(context.files, base, paths.resolve(base, target)) &&
    mention.certainty >= Certainty.likely
  );
}

/** Whether the path starts as those of a skill's files do, or as another skill's. */
function isInSkill(context: RuleContext, folder: string, target: string): boolean {
  if (!hasFileExtension(target)) return false;
  const [, first = ''] = /^(?:\.\/)?((?:\.\.\/)*[^/]+)\//.exec(target) ?? [];
  const start = paths.resolve(folder, first);
  const isOwn =
    !first.startsWith('.') && (/^references?$/.test(first) || context.files.isFolder(start));
  const isSkill = first.startsWith('../') && context.files.isFile(paths.child(start, 'SKILL.md'));
  const isSisters = (): boolean =>
    skillsWith(context, target).some((skill) => paths.dirname(skill) === paths.dirname(folder));
  return !!first && (isOwn || isSkill || isSisters());
}

/** The folders of the skills that have a file at this path. */
export function skillsWith({ files, foldersWith }: RuleContext, target: string): string[] {
  const steps = target.replace(/^\.\//, '').split('/');
  if (steps.length < 2 || steps.includes('..')) return [];
  // Thousands of folders may hold a file of this name, so their own name is looked at first.
  const parent = steps.at(-2) ?? '';
  return foldersWith(steps.at(-1) ?? '')
    .filter((holder) => holder.endsWith(parent))
    .map((holder) => paths.ancestors(holder)[steps.length - 1] ?? holder)
    .filter((skill) =>
      ['SKILL.md', target].every((path) => files.isFile(paths.resolve(skill, path))),
    );
}

/** `path` as it would be typed in place of the missing one. Nothing where that cannot be done. */
export function typedInstead(
  file: SourceFile,
  { mention: { start, end, target }, kind }: MissingPath,
  base: string,
  path: string,
): string[] {
  const relative = paths.relativePosix(base, path) + (target.endsWith('/') ? '/' : '');
  const isDotted = target.startsWith('./') && !relative.startsWith('../');
  const typed = isDotted ? `./${relative}` : relative;
  if (kind === 'link') return [escapedForLink(typed)];
  if (kind === 'variablePath') return [file.text.slice(start, end - target.length) + typed];
  // A drawing has the folders on other lines.
  const above = kind === 'treePath' ? target.slice(0, start - end) : '';
  const rest = typed.slice(above.length);
  return typed.startsWith(above) ? [rest] : [];
}
