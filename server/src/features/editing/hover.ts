import { entriesOf, isRendering, recordOf } from '../../engine';
import type { Range } from '../../files/source-file';
import { excerpt, listOf, t } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import { isEntry, isSent, reasonOf, type Input, type Part } from '../../model/assembly';
import type { Fate, Run } from '../../model/run';
import { templateOf } from '../../prompt';
import type { MarkerAttribute } from '../../syntax/prompt';
import { skillDocument } from '../../syntax/skill';
import { attributeMeanings, fieldsAt } from './fields';
import { personaVariableAt } from './persona';
import { promptRunsOf, promptSourceOf, touches, type Subject } from './subject';
import { symbolAt, type Occurrence } from './symbols';
import { yamlCursorAt } from './yaml-cursor';

/** Only `markdown` is ours alone. The others may hold a user's text, which must stay inert. */
export interface Paragraph {
  readonly style: 'title' | 'plain' | 'verbatim' | 'markdown';
  readonly text: string;
}

export interface Hover {
  readonly range: Range;
  readonly paragraphs: readonly Paragraph[];
}

const LONGEST_QUOTE = 2000;

const title = (text: string): Paragraph => ({ style: 'title', text: excerpt(text, 200) });
const plain = (text: string | undefined): Paragraph[] =>
  text ? [{ style: 'plain', text: excerpt(text, LONGEST_QUOTE) }] : [];
const markdown = (text: string | undefined): Paragraph[] =>
  text ? [{ style: 'markdown', text }] : [];

function verbatim(text: string): Paragraph {
  const isLong = text.length > LONGEST_QUOTE;
  return { style: 'verbatim', text: isLong ? `${text.slice(0, LONGEST_QUOTE)}…` : text };
}

export function hoverAt(subject: Subject, offset: number): Hover | undefined {
  const symbol = symbolAt(subject, offset);
  if (symbol) {
    const paragraphs = describeSymbol(subject, symbol);
    return paragraphs.length > 0 ? { range: symbol.at, paragraphs } : undefined;
  }
  if (recordOf(subject.project, subject.file.path).form === 'settings') {
    const found = personaVariableAt(subject, offset);
    if (found) return { range: found.at, paragraphs: describeVariable([found.input]) };
  }
  return attributeHover(subject, offset) ?? frontmatterHover(subject, offset);
}

function describeSymbol(subject: Subject, { kind, name, at }: Occurrence): Paragraph[] {
  const runs = promptRunsOf(subject.project, subject.file.path);
  if (kind === 'variable') {
    return describeVariable(
      runs.flatMap(({ session }) => templateOf(session).variables.get(name) ?? []),
    );
  }
  if (kind === 'scope') return describeScope(subject, name);
  const fates = recordOf(subject.project, at.path)
    .fates.filter(isRendering)
    .filter(({ part }) => part.source && touches(part.source, at.start));
  const groups = grouped(fates, scopeOf, ({ part }) => plain(outcomeOf(part)));
  return groups.length > 0 ? [title(name), ...groups] : [];
}

function describeVariable(variants: readonly Omit<Input, 'isSwitch'>[]): Paragraph[] {
  const [first] = variants;
  if (!first) return [];
  const values = distinctBy(variants, ({ origin, value }) => JSON.stringify([origin, value]));
  return [
    title(first.name),
    ...plain(first.description),
    ...plain(first.values && t('One of: {0}.', first.values.join(', '))),
    ...values.flatMap(({ origin = '', value }) => {
      if (value === undefined) return plain(t('No value ({0}): the caller gives it.', origin));
      if (value === '') return plain(t('Empty ({0}).', origin));
      return [...plain(t('Value ({0}):', origin)), verbatim(value)];
    }),
  ];
}

function describeScope({ project, file }: Subject, name: string): Paragraph[] {
  const run = promptRunsOf(project, file.path).find(
    ({ session }) => session.options.scope === name,
  );
  if (!run) return [];
  const { sources } = templateOf(run.session);
  const line = (say: (names: string) => string, names: string[]): Paragraph[] =>
    names.length > 0 ? plain(say(listOf([...new Set(names)]))) : [];
  const parents = sources
    .flatMap(({ header }) => header.scopes)
    .flatMap((scope) => (scope.name.name === name && scope.extends?.name) || []);
  const variables = sources
    .flatMap(({ header }) => header.variables)
    .flatMap((variable) => (variable.scope === name ? variable.name.name : []));
  const sections = sources
    .flatMap(({ blocks }) => blocks)
    .flatMap(({ marker }) => (marker?.scope?.name === name && marker.name?.name) || []);
  return [
    title(t('Scope {0}', name)),
    ...line((names) => t('It extends {0}.', names), parents),
    ...line((names) => t('Its own variables: {0}.', names), variables),
    ...line((names) => t('Its own sections: {0}.', names), sections),
  ];
}

function scopeOf({ session }: Run): string {
  const { scope } = session.options;
  return scope ? t('scope {0}', scope) : t('no scope');
}

function outcomeOf(part: Part): string {
  if (!isSent(part)) return t('Not sent. {0}', reasonOf(part) ?? '');
  return part.order === undefined ? t('Sent.') : t('Sent at order {0}.', String(part.order));
}

/** Those of which the same is said stand together, under their names. */
function grouped(
  fates: readonly Fate[],
  nameOf: (fate: Fate) => string,
  describe: (fate: Fate) => Paragraph[],
): Paragraph[] {
  const all = fates.map((fate) => ({ name: nameOf(fate), paragraphs: describe(fate) }));
  return groupBy(all, ({ paragraphs }) => JSON.stringify(paragraphs)).flatMap((same) => [
    title(listOf([...new Set(same.map(({ name }) => name))])),
    ...same[0].paragraphs,
  ]);
}

function attributeHover(subject: Subject, offset: number): Hover | undefined {
  const key = promptSourceOf(subject)
    ?.blocks.flatMap(({ marker }) => marker?.keys ?? [])
    .find((each) => touches(each, offset));
  const meanings = attributeMeanings();
  if (!key || !Object.hasOwn(meanings, key.name)) return undefined;
  const paragraphs = [title(key.name), ...markdown(meanings[key.name as MarkerAttribute])];
  return { range: key, paragraphs };
}

function frontmatterHover(subject: Subject, offset: number): Hover | undefined {
  const { project, file } = subject;
  const description =
    recordOf(project, file.path).form === 'listed'
      ? skillDocument(file).field('description')
      : undefined;
  if (description && touches(description.value, offset)) {
    const paragraphs = listings(subject);
    return paragraphs.length > 0 ? { range: description.value, paragraphs } : undefined;
  }
  const cursor = yamlCursorAt(file, offset);
  const field =
    cursor?.key && fieldsAt(subject, cursor).find(({ name }) => name === cursor.word.name);
  if (!cursor || !field) return undefined;
  const paragraphs = [title(field.name), ...markdown(field.meaning), ...plain(field.readers)];
  if (description && touches(description.key, offset)) paragraphs.push(...listings(subject));
  return { range: cursor.word, paragraphs };
}

/** The description as each harness lists it, after any cut for the catalog's budget. */
function listings({ project, file }: Subject): Paragraph[] {
  const fates = recordOf(project, file.path).fates.filter(({ part }) => isEntry(part));
  const best = distinctBy(
    fates.toSorted((a, b) => Number(isSent(b.part)) - Number(isSent(a.part))),
    ({ harness }) => harness.id,
  );
  return grouped(
    best,
    ({ harness }) => harness.title,
    ({ harness, session, part: alone }) => {
      const part =
        entriesOf(harness, session).find(
          ({ source }) => source && source.path === alone.source?.path,
        ) ?? alone;
      if (!isSent(part)) return plain(t('Not listed. {0}', reasonOf(part) ?? ''));
      const text = part.skill?.description?.text;
      const listed = text ? [verbatim(text)] : plain(t('Listed with no description.'));
      return [...listed, ...plain(reasonOf(part)?.toString())];
    },
  );
}
