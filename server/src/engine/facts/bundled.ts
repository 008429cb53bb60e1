// The files that a skill leads to, directly or through one another.
import { sameJson } from '../../files/files';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { SourceFile } from '../../files/source-file';
import { mentionsOf, RELATIVE_PATHS, type Mention } from '../../syntax/mentions';
import { isSkillFileName } from '../../syntax/skill';
import { isIgnoredByConfig } from '../project/ignored';
import type { Project } from '../project/project';
import { recordOf } from './record';

const TEXT = /\.(?:md|mdx|markdown|txt)$/i;
/** A skill that names one of these most often means that of its user's project. */
const FOR_PEOPLE =
  /^(?:changelog|history|todos?|roadmap|contributing|licen[cs]e|notice|requirements)[.-]/i;

export interface Bundle {
  /** The text files that it leads to, other than agent files. */
  readonly texts: readonly string[];
  /** Every path that those and the skill may mean, and at which there is nothing. */
  readonly missing: readonly string[];
}

export function isBundledText(path: string): boolean {
  return TEXT.test(path) && !FOR_PEOPLE.test(paths.basename(path));
}

/** Each path in the file, with where it may lead: in the skill, beside it, or from a variable. */
function targetsIn(
  file: SourceFile,
  folder: string,
  plugin: string | undefined,
): [Mention, string[]][] {
  const around = paths.dirname(folder);
  const bases = [...new Set([paths.dirname(file.path), folder, around])];
  const from = (mention: Mention, all: readonly string[]): [Mention, string[]] => [
    mention,
    all.map((base) => paths.resolve(base, mention.target)),
  ];
  const variables = { skill: [folder], plugin: plugin ? [plugin] : [] };
  return [
    ...RELATIVE_PATHS.flatMap((kind) => mentionsOf(file, kind).slice(0, LIMITS.references))
      .map((mention) => from(mention, bases))
      .map(([mention, all]): [Mention, string[]] => [
        mention,
        all.filter((path) => paths.isWithin(around, path)),
      ]),
    ...mentionsOf(file, 'variablePath').map((mention) => from(mention, variables[mention.from])),
    ...mentionsOf(file, 'homePath')
      .filter(({ skill }) => skill === paths.basename(folder))
      .map((mention) => from(mention, [folder])),
  ];
}

export const bundleOf = query((project: Project, skill: string): Bundle => {
  const { files, root } = project;
  const folder = paths.dirname(skill);
  const plugin = recordOf(project, skill).fates.find(({ part }) => part.mount?.plugin)?.part.mount
    ?.plugin?.folder;
  const textsAt = (path: string): string[] => {
    const isOwnFolder = path !== folder && paths.isWithin(folder, path) && files.isFolder(path);
    const all = isOwnFolder ? files.list(path).map(({ name }) => paths.child(path, name)) : [path];
    return all.filter((each) => isBundledText(each) && files.isFile(each));
  };
  const isOwnText = (path: string): boolean =>
    project.owns(path) &&
    paths.isWithin(files.realPath(root), files.realPath(path)) &&
    !isSkillFileName(path) &&
    !isIgnoredByConfig(files, root, path) &&
    !recordOf(project, path).form;
  const [reached, tried, missing] = [new Set([skill]), new Set<string>(), new Set<string>()];
  for (const path of reached) {
    const file = files.tryRead(path);
    for (const [mention, targets] of file ? targetsIn(file, folder, plugin) : []) {
      const found = targets.find((each) => files.exists(each));
      if (!found && !mention.words.allowsAbsence) targets.forEach((each) => missing.add(each));
      if (found && tried.size < tried.add(files.identity(found)).size)
        for (const text of textsAt(found).filter(isOwnText)) reached.add(text);
    }
  }
  return { texts: [...reached].slice(1), missing: [...missing] };
}, sameJson);
