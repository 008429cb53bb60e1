// The named things of a prompt, and where they are written across its files.
import { cached } from '../../cached';
import type { Location, SourceFile } from '../../files/source-file';
import { distinctBy } from '../../lists';
import type { Template } from '../../prompt';
import type { PromptSource } from '../../prompt/sources';
import { placeholdersIn } from '../../prompt/tool-definitions';
import { variableUses, type Condition, type Named } from '../../syntax/prompt';
import { promptSourceOf, templatesOf, touches, type Subject } from './subject';

export type SymbolKind = 'variable' | 'scope' | 'section' | 'context' | 'tool';

export interface Occurrence {
  readonly kind: SymbolKind;
  readonly name: string;
  /** Just the name. Empty for a section that is named after its file. */
  readonly at: Location;
  readonly isDeclaration: boolean;
}

const occurrencesIn = cached((source: PromptSource): readonly Occurrence[] => {
  const found: Occurrence[] = [];
  const adder =
    (isDeclaration: boolean) =>
    (kind: SymbolKind, word: Named | undefined, file: SourceFile = source.file): unknown =>
      word && found.push({ kind, name: word.name, at: file.at(word), isDeclaration });
  const [declare, use] = [adder(true), adder(false)];
  const { header, blocks, tools, leadingName } = source;
  for (const { name } of header.variables) declare('variable', name);
  for (const name of source.implied) declare('variable', name);
  for (const { variable } of variableUses(source)) use('variable', variable);
  for (const scope of header.scopes) {
    declare('scope', scope.name);
    use('scope', scope.extends);
  }
  const useScopesIn = (conditions: readonly Condition[], file?: SourceFile): void => {
    for (const { variable, anyOf } of conditions) {
      if (variable.name === 'scope') for (const name of anyOf) use('scope', name, file);
    }
  };
  for (const { file, tool } of tools) {
    declare('tool', tool.name, file);
    const uses = [...tool.conditions, ...placeholdersIn({ tool, file, source })];
    for (const { variable } of uses) use('variable', variable, file);
    useScopesIn(tool.conditions, file);
  }
  for (const name of header.settings.toolOrder) use('tool', name);
  for (const { marker, text } of blocks) {
    const name = marker ? marker.name : { name: leadingName, start: text.start, end: text.start };
    declare(marker?.kind ?? 'section', name);
    use('scope', marker?.scope);
    useScopesIn(marker?.conditions ?? []);
  }
  return found;
});

export function symbolAt(subject: Subject, offset: number): Occurrence | undefined {
  const source = promptSourceOf(subject);
  if (!source) return undefined;
  const symbol = occurrencesIn(source).find(
    ({ at }) => at.path === source.file.path && at.end > at.start && touches(at, offset),
  );
  if (symbol?.kind !== 'variable' || !source.isInCode(offset)) return symbol;
  // In code, `<<interface>>` is plain text unless something declares it.
  const templates = templatesOf(subject.project, subject.file.path);
  return templates.some(({ variables }) => variables.isKnown(symbol.name)) ? symbol : undefined;
}

export function occurrencesOf(
  templates: readonly Template[],
  kind: SymbolKind,
  name?: string,
): Occurrence[] {
  const all = templates
    .flatMap(({ sources }) => sources.flatMap(occurrencesIn))
    .filter((each) => each.kind === kind && (name === undefined || each.name === name));
  return distinctBy(all, ({ at }) => `${at.start} ${at.path}`);
}

/** The prompts that share a symbol: those that read a file where it stands, and so on from there. */
export function templatesSharing({ project }: Subject, { kind, name, at }: Occurrence): Template[] {
  const byRoot = new Map<string | undefined, Template>();
  const paths = new Set([at.path]);
  for (const path of paths) {
    for (const template of templatesOf(project, path)) {
      const root = template.sources.at(-1)?.file.path;
      if (byRoot.has(root)) continue;
      byRoot.set(root, template);
      for (const each of occurrencesOf([template], kind, name)) paths.add(each.at.path);
    }
  }
  return [...byRoot.values()];
}

export function referencesAt(subject: Subject, offset: number): Occurrence[] {
  const symbol = symbolAt(subject, offset);
  return symbol ? occurrencesOf(templatesSharing(subject, symbol), symbol.kind, symbol.name) : [];
}
