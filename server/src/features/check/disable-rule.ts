// Edits that switch a rule off in the config. A comment would do it too, but reaches the model.
import { CONFIG_NAME, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Fix, TextEdit } from '../../model/cause';
import { editableConfig, globOf } from '../../rules/shared/config-edits';
import { fieldOf, fieldsOf, itemsOf, type DataNode } from '../../syntax/data';

export const TRIGGER_RULES = ['skill/trigger-first', 'skill/trigger-missing'];

function soundConfigOf({ files, root, config }: Project): ReturnType<typeof editableConfig> {
  return config.causes.length > 0
    ? undefined
    : editableConfig(files, paths.child(root, CONFIG_NAME));
}

function settingLevels(
  file: SourceFile,
  top: DataNode | undefined,
  rules: readonly string[],
  level: string,
): TextEdit[] {
  const nodeOf = (rule: string): DataNode | undefined =>
    fieldOf(fieldOf(top, 'rules')?.value, rule)?.value;
  const lines = rules.filter((rule) => !nodeOf(rule)).map((rule) => `${rule}: ${level}`);
  return [
    ...rules
      .flatMap((rule) => nodeOf(rule) ?? [])
      .map((node) => ({ ...file.at(node), text: level })),
    ...(lines.length > 0
      ? [appendedTo(file, top, 'rules', { flow: lines.join(', '), lines })]
      : []),
  ];
}

export function asAdvice(project: Project): Fix[] {
  const { file, top } = soundConfigOf(project) ?? {};
  const title = t('Make findings on triggers advice in this project');
  return file
    ? [{ title, safe: false, edits: settingLevels(file, top, TRIGGER_RULES, 'info') }]
    : [];
}

export function waysToDisable(project: Project, path: string, rule: string): Fix[] {
  const { root } = project;
  const { file, top } = soundConfigOf(project) ?? {};
  if (!file) return [];
  const off = `${rule}: off`;
  const glob = globOf(root, path);
  const override = {
    flow: `{ files: [${glob}], rules: { ${off} } }`,
    lines: [`- files: [${glob}]`, `  rules: { ${off} }`],
  };
  const fix = (title: string, ...edits: TextEdit[]): Fix => ({ title, safe: false, edits });
  const inFile = fix(
    t('Disable `{0}` for this file', rule),
    appendedTo(file, top, 'overrides', override),
  );
  const inProject = fix(
    t('Disable `{0}` for this project', rule),
    ...settingLevels(file, top, [rule], 'off'),
  );
  return paths.isWithin(root, path) ? [inFile, inProject] : [inProject];
}

/** One more entry for a map or a list, as it is written in brackets and as lines. */
interface NewEntry {
  readonly flow: string;
  readonly lines: readonly string[];
}

function appendedTo(
  file: SourceFile,
  top: DataNode | undefined,
  key: string,
  entry: NewEntry,
): TextEdit {
  const { text, eol, path } = file;
  const insert = (at: number, added: string): TextEdit => ({
    path,
    start: at,
    end: at,
    text: added,
  });
  const block = (indent: string): string => entry.lines.map((line) => eol + indent + line).join('');
  const field = fieldOf(top, key);
  if (!field) {
    return insert(
      text.length,
      `${/[^\n]$/.test(text.slice(-1)) ? eol : ''}${key}:${block('  ')}${eol}`,
    );
  }
  const { value } = field;
  if (value.kind === 'scalar') {
    const end = Math.max(value.end, field.key.end + 1);
    return { path, start: field.key.end, end, text: `:${block('  ')}` };
  }
  const last = itemsOf(value).at(-1) ?? fieldsOf(value).at(-1)?.value;
  if (!last) return insert(value.start + 1, entry.flow);
  if ('[{'.includes(text.charAt(value.start))) return insert(last.end, `, ${entry.flow}`);
  const indent = ' '.repeat(file.positionAt(value.start).character);
  return insert(file.lineAt(text.slice(0, last.end).trimEnd().length).end, block(indent));
}
