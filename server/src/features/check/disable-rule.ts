// Edits that switch a rule off in the config. A comment would do it too, but reaches the model.
import { CONFIG_NAME, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { inserting, type Fix, type TextEdit } from '../../model/cause';
import { editableConfig, globOf, withKey, type ConfigFile } from '../../rules/shared/config-edits';
import { fieldOf, fieldsOf, itemsOf, valueAt, type DataNode } from '../../syntax/data';

export const TRIGGER_RULES = ['skill/trigger-first', 'skill/trigger-missing'];

function soundConfigOf({ files, root, config }: Project): ConfigFile | undefined {
  return config.causes.length > 0
    ? undefined
    : editableConfig(files, paths.child(root, CONFIG_NAME));
}

function settingLevels(config: ConfigFile, rules: readonly string[], level: string): TextEdit[] {
  const nodeOf = (rule: string): DataNode | undefined =>
    valueAt(valueAt(config.top, 'rules'), rule);
  const lines = rules.filter((rule) => !nodeOf(rule)).map((rule) => `${rule}: ${level}`);
  return [
    ...rules
      .flatMap((rule) => nodeOf(rule) ?? [])
      .map((node) => ({ ...config.file.at(node), text: level })),
    ...(lines.length > 0 ? [appendedTo(config, 'rules', { flow: lines.join(', '), lines })] : []),
  ];
}

export function asAdvice(project: Project): Fix[] {
  const config = soundConfigOf(project);
  const title = t('Make findings on triggers advice in this project');
  if (!config) return [];
  return [{ title, safe: false, edits: settingLevels(config, TRIGGER_RULES, 'info') }];
}

export function waysToDisable(project: Project, path: string, rule: string): Fix[] {
  const { root } = project;
  const config = soundConfigOf(project);
  if (!config) return [];
  const off = `${rule}: off`;
  const glob = globOf(root, path);
  const override = {
    flow: `{ files: [${glob}], rules: { ${off} } }`,
    lines: [`- files: [${glob}]`, `  rules: { ${off} }`],
  };
  const fix = (title: string, ...edits: TextEdit[]): Fix => ({ title, safe: false, edits });
  const inFile = fix(
    t('Disable `{0}` for this file', rule),
    appendedTo(config, 'overrides', override),
  );
  const inProject = fix(
    t('Disable `{0}` for this project', rule),
    ...settingLevels(config, [rule], 'off'),
  );
  return paths.isWithin(root, path) ? [inFile, inProject] : [inProject];
}

/** One more entry for a map or a list, as it is written in brackets and as lines. */
interface NewEntry {
  readonly flow: string;
  readonly lines: readonly string[];
}

function appendedTo({ file, top }: ConfigFile, key: string, entry: NewEntry): TextEdit {
  const { text, eol, path } = file;
  const block = (indent: string): string => entry.lines.map((line) => eol + indent + line).join('');
  const field = fieldOf(top, key);
  if (!field) return withKey(file, `${key}:${block('  ')}`);
  const { value } = field;
  if (value.kind === 'scalar') {
    const end = Math.max(value.end, field.key.end + 1);
    return { path, start: field.key.end, end, text: `:${block('  ')}` };
  }
  const last = itemsOf(value).at(-1) ?? fieldsOf(value).at(-1)?.value;
  if (!last) return inserting(file, value.start + 1, entry.flow);
  if ('[{'.includes(text.charAt(value.start))) return inserting(file, last.end, `, ${entry.flow}`);
  const indent = ' '.repeat(file.positionAt(value.start).character);
  return inserting(file, file.lineAt(text.slice(0, last.end).trimEnd().length).end, block(indent));
}
