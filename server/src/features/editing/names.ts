// Completion, definition and references for the names of skills, commands and subagents.
import { callablesNamed, callablesOf, recordOf, type Project } from '../../engine';
import type { Location, SourceFile } from '../../files/source-file';
import { skillAnchor } from '../../harnesses/kit/skill-causes';
import { excerpt } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Callable } from '../../model/lookups';
import { Certainty, mentionsOf, type Name } from '../../syntax/mentions';
import { skillDocument } from '../../syntax/skill';
import { agentFilesOf } from './follow';
import { touches, type Subject } from './subject';
import type { Suggestion } from './suggestion';

/** In a file of settings, only a rule such as `Skill(tides)` names one. */
function namesIn(project: Project, file: SourceFile): Name[] {
  const { kind, form } = recordOf(project, file.path);
  const all = [...mentionsOf(file, 'name'), ...mentionsOf(file, 'bareName')];
  return distinctBy(all, ({ start }) => start).filter((name) => {
    if (form === 'settings') return name.form === 'call';
    return name.form !== 'preloaded' || kind === 'subagent';
  });
}

/** Those of the kind that the words ask for, if there are any. After a sign, that is a skill or command. */
function meantBy(project: Project, { target, kind, form }: Name): readonly Callable[] {
  const named = callablesNamed(project, target);
  const asked = kind ?? (form === 'signed' ? 'skill' : undefined);
  const fitting = named.filter((each) => !asked || isOfKind(each, asked));
  return fitting.length > 0 ? fitting : named;
}

function isOfKind({ kind }: Callable, asked: Name['kind']): boolean {
  return (kind === 'subagent') === (asked === 'subagent');
}

/** The mention at the cursor, with the files that it may mean. */
export function namedAt(
  { project, file }: Subject,
  offset: number,
): { at: Location; files: SourceFile[] } | undefined {
  const mention = namesIn(project, file).find(
    (each) => touches(each, offset) && each.certainty > Certainty.none,
  );
  const files = (mention ? meantBy(project, mention) : []).flatMap(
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
): (Location & { isCertain: boolean })[] {
  const { files } = project;
  const isIt = (each: Callable): boolean => files.identity(each.path) === files.identity(path);
  return agentFilesOf(project).flatMap((file) =>
    namesIn(project, file).flatMap((name) => {
      const { target, start, end, kind } = name;
      const named = meantBy(project, name);
      const own = named.find(isIt);
      if (!own || name.certainty === Certainty.none) return [];
      const isShared = named.some((each) => !isIt(each) && project.owns(each.path));
      const isCertain =
        !isShared && (!kind || isOfKind(own, kind)) && name.certainty >= Certainty.likely;
      return { path: file.path, start: start + target.lastIndexOf(':') + 1, end, isCertain };
    }),
  );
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
