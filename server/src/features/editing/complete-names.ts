// Suggestions that both the frontmatter and the body make.
import * as paths from '../../files/paths';
import type { Range } from '../../files/source-file';
import { excerpt } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Input } from '../../model/assembly';
import { mayInclude } from '../../model/session';
import { promptRenderer } from '../../prompt';
import { templatesOf, touches, type Subject } from './subject';
import type { Suggestion, Suggestions } from './suggestion';
import { occurrencesOf, type SymbolKind } from './symbols';

type Variable = Omit<Input, 'isSwitch'>;

/** The declared ones first, then those that are built in. */
export function promptVariablesOf({ project, file }: Subject): Variable[] {
  const all = templatesOf(project, file.path).flatMap(({ variables }) =>
    variables.knownNames().map((name) => variables.get(name) ?? { name }),
  );
  return distinctBy<Variable>(all, ({ name }) => name);
}

export function suggestVariable({ name, value, description }: Variable): Suggestion {
  const detail = description ?? value;
  return { label: name, kind: 'variable', detail: detail && excerpt(detail) };
}

export function suggestValues(values: readonly string[] = []): Suggestion[] {
  return values.map((label) => ({ label, kind: 'value' }));
}

/** The names of one kind that are declared, apart from the one that is being typed. */
export function suggestDeclared(
  { project, file }: Subject,
  kind: Exclude<SymbolKind, 'variable'>,
  offset: number,
): Suggestion[] {
  const declared = occurrencesOf(templatesOf(project, file.path), kind).filter(
    ({ at, isDeclaration }) => isDeclaration && !(at.path === file.path && touches(at, offset)),
  );
  return distinctBy(declared, ({ name }) => name).map(({ name, at }) => ({
    label: name,
    kind: kind === 'context' ? 'section' : kind,
    detail: at.path === file.path ? undefined : project.display(at.path),
  }));
}

/** What can follow the folders typed so far in `range`, a path from the file's folder. */
export function suggestPaths(
  { project, file }: Subject,
  range: Range,
  offset: number,
  takes: (name: string) => boolean,
): Suggestions {
  const { files } = project;
  const typed = file.text.slice(range.start, offset);
  const folders = typed.slice(0, typed.lastIndexOf('/') + 1);
  const folder = paths.resolve(paths.dirname(file.path), folders);
  const showsHidden = typed[folders.length] === '.';
  const entries = mayInclude(project.session(promptRenderer), file.path, folder)
    ? files.list(folder)
    : [];
  const items = entries.flatMap(({ name, kind }): Suggestion[] => {
    const path = paths.child(folder, name);
    if (path === file.path || (name.startsWith('.') && !showsHidden)) return [];
    if (kind === 'folder' || (kind === 'link' && files.isFolder(path))) {
      return [{ label: `${name}/`, kind: 'folder', continues: true }];
    }
    return takes(name) ? [{ label: name, kind: 'file' }] : [];
  });
  return { range: { start: range.start + folders.length, end: range.end }, items };
}
