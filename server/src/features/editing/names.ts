// Completion, definition and references for the names of skills, commands and subagents.
import { callablesNamed, callablesOf, ownFilesOf, recordOf, type Project } from '../../engine';
import type { Location, SourceFile } from '../../files/source-file';
import { skillAnchor } from '../../harnesses/kit/skill-causes';
import { excerpt } from '../../i18n';
import type { Callable } from '../../model/lookups';
import { Certainty, mentionsOf, type Mention } from '../../syntax/mentions';
import { skillDocument } from '../../syntax/skill';
import { touches, type Subject } from './subject';
import type { Suggestion } from './suggestion';

function namesIn(project: Project, file: SourceFile): Mention[] {
  const isSubagent = recordOf(project, file.path).kind === 'subagent';
  return mentionsOf(file, 'name').filter(({ form }) => isSubagent || form !== 'preloaded');
}

/** The mention at the cursor, with the files that it may mean. */
export function namedAt(
  { project, file }: Subject,
  offset: number,
): { at: Location; files: SourceFile[] } | undefined {
  const mention = namesIn(project, file).find(
    (each) => touches(each, offset) && each.certainty > Certainty.none,
  );
  const files = (mention ? callablesNamed(project, mention.target) : []).flatMap(
    ({ path }) => project.files.tryRead(path) ?? [],
  );
  return mention && files.length > 0 ? { at: file.at(mention), files } : undefined;
}

export function declarationOf(file: SourceFile): Location {
  return skillAnchor(skillDocument(file));
}

/** Where the project's agent files name this one. Each place leaves out a `plugin:` before the name. */
export function mentionsOfFile(
  project: Project,
  path: string,
  { isCertain = false } = {},
): Location[] {
  const { files } = project;
  const isIt = (each: Callable): boolean => files.identity(each.path) === files.identity(path);
  const namesIt = ({ target }: Mention): boolean => {
    const named = callablesNamed(project, target);
    const isShared = named.some((each) => !isIt(each) && project.owns(each.path));
    return named.some(isIt) && !(isCertain && isShared);
  };
  const least = isCertain ? Certainty.likely : Certainty.doubtful;
  return ownFilesOf(project).flatMap((other) => {
    const file = /\.mdc?$/i.test(other) ? files.tryRead(other) : undefined;
    return (file ? namesIn(project, file) : [])
      .filter((each) => namesIt(each) && each.certainty >= least)
      .map(({ target, start, end }) => ({
        path: other,
        start: start + target.lastIndexOf(':') + 1,
        end,
      }));
  });
}

/** From a mention, or from the file's own `name`. */
export function nameReferencesAt(
  subject: Subject,
  offset: number,
): { at: Location; isDeclaration: boolean }[] {
  const own = skillDocument(subject.file).field('name')?.value;
  const named =
    namedAt(subject, offset)?.files ?? (own && touches(own, offset) ? [subject.file] : []);
  return named.flatMap((file) => [
    { at: declarationOf(file), isDeclaration: true },
    ...mentionsOfFile(subject.project, file.path).map((at) => ({ at, isDeclaration: false })),
  ]);
}

export function suggestNames(project: Project, takes: (each: Callable) => boolean): Suggestion[] {
  return callablesOf(project)
    .filter(takes)
    .map(({ names: [name = ''], plugin, description }) => ({
      label: plugin ? `${plugin}:${name}` : name,
      kind: 'value',
      detail: description && excerpt(description),
    }));
}
