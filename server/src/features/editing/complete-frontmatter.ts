import { UNLISTED_TOOLS } from '../../syntax/prompt';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import { t } from '../../i18n';
import { distinctBy } from '../../lists';
import {
  promptVariablesOf,
  suggestDeclared,
  suggestPaths,
  suggestValues,
  suggestVariable,
} from './complete-names';
import { fieldsAt } from './fields';
import { suggestNames } from './names';
import { helperOf } from './settings';
import { promptSourceOf, type Subject } from './subject';
import type { FieldHelp, Suggestion, Suggestions } from './suggestion';
import { yamlCursorAt, type YamlCursor } from './yaml-cursor';

const PATH_KEYS = new Map([
  ['include', /\.(?:md|markdown|txt)$/i],
  ['tools', /\.(?:json|ya?ml)$/i],
]);
/** Keys whose values the project supplies. */
const OPEN_KEYS = ['name', 'skills', 'extends', 'toolOrder'];

export function completeFrontmatter(subject: Subject, offset: number): Suggestions | undefined {
  const cursor = yamlCursorAt(subject.file, offset);
  if (!cursor) return undefined;
  const { path, word, key } = cursor;
  if (key) return { range: word, items: keysAt(subject, cursor, key) };
  const takes = path.length === 1 && promptSourceOf(subject) && PATH_KEYS.get(path[0] ?? '');
  if (takes) return suggestPaths(subject, word, offset, (name) => takes.test(name));
  return { range: word, items: valuesAt(subject, cursor, offset) };
}

function keysAt(
  subject: Subject,
  cursor: YamlCursor,
  { siblings, hasColon }: NonNullable<YamlCursor['key']>,
): Suggestion[] {
  const items = isScopeVariables(cursor.path)
    ? promptVariablesOf(subject)
        .filter(({ declaration }) => declaration)
        .map(suggestVariable)
    : fieldsAt(subject, cursor)
        .sort((a, b) => Number(b.matters) - Number(a.matters))
        .map(suggestField);
  return distinctBy(items, ({ label }) => label)
    .filter(({ label }) => !siblings.includes(label))
    .map((item) =>
      hasColon ? { ...item, continues: false } : { ...item, text: `${item.label}: ` },
    );
}

function isScopeVariables(path: readonly string[]): boolean {
  return path.length === 3 && path[0] === 'scopes' && path[2] === 'variables';
}

function suggestField({ name, readers, meaning, values = [] }: FieldHelp): Suggestion {
  const continues = values.length > 0 || OPEN_KEYS.includes(name);
  return { label: name, kind: 'field', detail: readers, meaning, continues };
}

function valuesAt(subject: Subject, cursor: YamlCursor, offset: number): Suggestion[] {
  const { path } = cursor;
  const parent = path.slice(0, -1);
  const key = path.at(-1);
  const valuesOf = (name: string | undefined): Suggestion[] =>
    suggestValues(promptVariablesOf(subject).find((each) => each.name === name)?.values);
  if (isScopeVariables(parent)) return valuesOf(key);
  const field = fieldsAt(subject, cursor).find(({ name }) => name === key);
  switch (helperOf(subject) ? undefined : field?.name) {
    case 'name':
      return suggestValues([skillDocument(subject.file).placeName]).map((item) => ({
        ...item,
        detail: isSkillFileName(subject.file.path) ? t('The name of its folder') : undefined,
      }));
    case 'skills':
      return suggestNames(subject.project, ({ kind }) => kind === 'skill');
    case 'default':
      return valuesOf(parent.at(-1));
    case 'extends':
      return suggestDeclared(subject, 'scope', offset).filter(({ label }) => label !== parent[1]);
    case 'toolOrder':
      return [...suggestDeclared(subject, 'tool', offset), ...suggestValues([UNLISTED_TOOLS])];
    default:
      return suggestValues(field?.values).map((item) => ({ ...item, detail: field?.readers }));
  }
}
