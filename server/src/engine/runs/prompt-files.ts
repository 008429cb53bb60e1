// Which files are prompts: by their name, by the config, or by what they hold.
import { Files, sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { SourceFile } from '../../files/source-file';
import { frontmatterOf } from '../../syntax/frontmatter';
import { declaresPrompt, isPlainTextName, likelyPlaceholder } from '../../syntax/prompt';
import { isSkillFileName } from '../../syntax/skill';
import { matchesIn } from '../project/config';
import { isSkipped } from '../project/ignored';
import { isPromptName } from '../project/inventory';
import { isInstructionName } from '../project/patterns';
import type { Project } from '../project/project';
import { runsListing } from './listings';
import { harnessIndexOf, indexRuns, type RunIndex } from './readings';
import { filesOfPrompt, runsOfPrompts } from './runs';

export function isPromptFile(project: Project, path: string): boolean {
  const { root, config } = project;
  return (
    isPromptName(path) || matchesIn(root, config.isPrompt, path) || isPlainPrompt(project, path)
  );
}

export const promptIndexOf = query((project: Project): RunIndex =>
  indexRuns(project.files, runsOfPrompts(project, promptFilesOf(project))),
);

/** Those that a walk finds, and the files that include them. */
export const promptFilesOf = query((project: Project): readonly string[] => {
  const plain = candidatesOf(project).filter((path) => isPlainPrompt(project, path));
  return [...new Set([...project.inventory.prompts, ...plain, ...includersOf(project, plain)])];
}, sameJson);

/** The prompts to try for a file that no walk came to: its own, and those that include it. */
export function promptFilesFor(project: Project, path: string): string[] {
  const isPrompt = isPromptFile(project, path);
  const mayBePart =
    isPrompt || (holds(project.files, path, hasPlaceholder) && !isLoaded(project, path));
  return [...(isPrompt ? [path] : []), ...(mayBePart ? includersOf(project, [path]) : [])];
}

function isPlainPrompt(project: Project, path: string): boolean {
  const isTemplate = matchesIn(project.root, project.config.isTemplate, path);
  return (isTemplate || holds(project.files, path, declaresPrompt)) && !isLoaded(project, path);
}

/** A harness fills nothing in, so what it loads is a template only where `prompts` says so. */
const isLoaded = query((project: Project, path: string): boolean => {
  if (isSkillFileName(path) || isInstructionName(paths.basename(path))) return true;
  const { files } = project;
  return (
    harnessIndexOf(project)
      .get(files.identity(path))
      ?.fates.some(({ part }) => part.status !== 'unseen') || runsListing(project, path).length > 0
  );
}, Object.is);

/** An edit that leaves the answer as it was goes no further. */
const holds = query((files: Files, path: string, test: (file: SourceFile) => boolean): boolean => {
  const file = isPlainTextName(path) && !isSkillFileName(path) && files.tryRead(path);
  return !!file && test(file);
}, Object.is);

function hasPlaceholder(file: SourceFile): boolean {
  return likelyPlaceholder(file) !== undefined;
}

function hasInclude(file: SourceFile): boolean {
  const yaml = frontmatterOf(file)?.yaml;
  return !!yaml && /\binclude["']?[ \t]*:/.test(file.text.slice(yaml.start, yaml.end));
}

/** The files that a walk looks into. */
const candidatesOf = query((project: Project): readonly string[] => {
  const { root } = project;
  const { isTemplate } = project.config;
  const { folders, isTooLarge } = project.inventory;
  return (isTooLarge ? [] : folders).flatMap((folder) =>
    filesIn(project, folder, (path) => {
      const isSuggestive = /prompt/i.test(path.slice(root.length)) && isPlainTextName(path);
      return isSuggestive || matchesIn(root, isTemplate, path);
    }),
  );
}, sameJson);

function filesIn(
  { files, root }: Project,
  folder: string,
  takes: (path: string) => boolean,
): string[] {
  return files.list(folder).flatMap(({ name, kind }) => {
    const path = paths.child(folder, name);
    return kind !== 'folder' && takes(path) && !isSkipped(files, root, path, false) ? [path] : [];
  });
}

/** Those in a folder, or else among the candidates. */
const filesWithInclude = query(
  (project: Project, folder?: string): string[] =>
    (folder ? filesIn(project, folder, isPlainTextName) : candidatesOf(project)).filter((path) =>
      holds(project.files, path, hasInclude),
    ),
  sameJson,
);

/** Judged alone, a part would lack its includer's variables. That is sought in the walk and above it. */
function includersOf(project: Project, parts: readonly string[]): string[] {
  if (parts.length === 0) return [];
  const { root, files } = project;
  const above = [...new Set(parts.flatMap((part) => paths.ancestors(paths.dirname(part))))]
    .filter((folder) => paths.isWithin(root, folder))
    .flatMap((folder) => filesWithInclude(project, folder));
  const identities = new Set(parts.map((part) => files.identity(part)));
  return [...new Set([...above, ...filesWithInclude(project)])].filter(
    (path) =>
      !isLoaded(project, path) && filesOfPrompt(project, path).some((read) => identities.has(read)),
  );
}
