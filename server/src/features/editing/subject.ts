import { isRendering, recordOf, type Project } from '../../engine';
import type { Range, SourceFile } from '../../files/source-file';
import type { Run } from '../../model/run';
import { templateOf, type Template } from '../../prompt';
import type { PromptSource } from '../../prompt/sources';
import { frontmatterOf } from '../../syntax/frontmatter';

/** The file that is being edited. */
export interface Subject {
  readonly project: Project;
  readonly file: SourceFile;
}

/** A place in it, with the line on either side. */
export interface Cursor extends Subject {
  readonly offset: number;
  readonly before: string;
  readonly after: string;
}

/** A cursor at either end of a range is on it. */
export function touches({ start, end }: Range, offset: number): boolean {
  return start <= offset && offset <= end;
}

/** Each prompt that reads the file, in each of its scopes. */
export function promptRunsOf(project: Project, path: string): Run[] {
  return recordOf(project, path).readers.filter(isRendering);
}

/** Each prompt that reads the file, with no scope chosen. */
export function templatesOf(project: Project, path: string): Template[] {
  return promptRunsOf(project, path)
    .filter(({ session }) => !session.options.scope)
    .map(({ session }) => templateOf(session));
}

/** The file as a part of a prompt, if it is one. */
export function promptSourceOf({ project, file }: Subject): PromptSource | undefined {
  const { files } = project;
  const identity = files.identity(file.path);
  return templatesOf(project, file.path)
    .flatMap(({ sources }) => sources)
    .find((source) => files.identity(source.file.path) === identity);
}

export function isInFrontmatter(file: SourceFile, offset: number): boolean {
  const { yaml, close } = frontmatterOf(file) ?? {};
  return !!yaml && touches(yaml, offset) && offset !== close?.start;
}
