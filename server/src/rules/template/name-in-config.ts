import * as paths from '../../files/paths';
import type { Range, SourceFile } from '../../files/source-file';
import { replacing, type Fix } from '../../model/cause';
import { fieldOf, itemsOf, type DataNode } from '../../syntax/data';
import type { RuleContext } from '../rule';
import { editableConfig, globOf } from '../shared/config-edits';

/** The fix that adds the file to a list of globs in the config, if it can be made. */
export function namingInConfig(
  { files, path, root, configPath }: RuleContext,
  key: string,
  title: string,
): Fix[] {
  const config = paths.isWithin(root, path) ? editableConfig(files, configPath) : undefined;
  if (!config) return [];
  const { text, ...range } = withGlob(config.file, config.top, key, globOf(root, path));
  return [replacing(title, config.file.at(range), text)];
}

function withGlob(
  config: SourceFile,
  root: DataNode | undefined,
  key: string,
  glob: string,
): Range & { text: string } {
  const { text, eol } = config;
  const insert = (at: number, added: string): Range & { text: string } => {
    return { start: at, end: at, text: added };
  };

  const field = fieldOf(root, key);
  if (!field)
    return insert(text.length, `${/[^\n]$/.test(text) ? eol : ''}${key}: [${glob}]${eol}`);
  const { value } = field;
  const [first] = itemsOf(value);
  if (first && text[value.start] === '[') return insert(first.start, `${glob}, `);
  if (first) {
    const indent = text.slice(config.lineAt(value.start).start, value.start);
    return insert(value.start, `- ${glob}${eol}${indent}`);
  }
  const only = value.kind === 'scalar' && value.typed ? `${JSON.stringify(value.typed)}, ` : '';
  const end = Math.max(value.end, field.key.end + 1);
  return { start: field.key.start, end, text: `${key}: [${only}${glob}]` };
}
