import type { Location } from '../../files/source-file';
import { declarationOf, namedAt } from './names';
import { overridesOf } from './overrides';
import { personaVariableAt } from './persona';
import { promptSourceOf, templatesOf, touches, type Subject } from './subject';
import { occurrencesOf, symbolAt } from './symbols';

export interface Jump {
  readonly from: Location;
  readonly to: Location;
}

export function definitionsAt(subject: Subject, offset: number): Jump[] {
  const { project, file } = subject;
  const entry = promptSourceOf(subject)?.entries.find((each) => touches(each, offset));
  if (entry) {
    return entry.paths.map((path) => ({ from: file.at(entry), to: { path, start: 0, end: 0 } }));
  }
  const symbol = symbolAt(subject, offset);
  const named = symbol ? undefined : namedAt(subject, offset);
  if (named) return named.files.map((each) => ({ from: named.at, to: declarationOf(each) }));
  if (!symbol) {
    const { at, input } = personaVariableAt(subject, offset) ?? {};
    return at && input?.declaration ? [{ from: at, to: input.declaration }] : [];
  }
  const { kind, name, at: from } = symbol;
  // The jump between the ends of an override is the overrides' to give.
  const isSection = kind === 'section' || kind === 'context';
  if (isSection && overridesOf(project, file.path).some(({ at }) => touches(at, offset))) return [];
  return occurrencesOf(templatesOf(project, file.path), kind, name)
    .filter(({ isDeclaration }) => isDeclaration)
    .map(({ at }) => ({ from, to: at }));
}
