import * as paths from '../../files/paths';
import type { Range, SourceFile } from '../../files/source-file';
import { replacing, type Fix } from '../../model/cause';
import { fieldOf, itemsOf } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';
import type { RuleContext } from '../rule';

/** The fix that adds the file to a list of globs in the config, if it can be made. */
export function namingInConfig(
  { files, path, root, configPath }: RuleContext,
  key: string,
  title: string,
): Fix[] {
  if (!paths.isWithin(root, path)) return [];
  const glob = JSON.stringify(paths.relativePosix(root, path).replace(/[*?[\]{}()!]/g, '\\$&'));
  const config = files.tryRead(configPath);
  const edit = config
    ? addTo(config, key, glob)
    : { start: 0, end: 0, text: `${key}: [${glob}]\n` };
  if (!edit) return [];
  return [replacing(title, { path: configPath, start: edit.start, end: edit.end }, edit.text)];
}

function addTo(
  config: SourceFile,
  key: string,
  glob: string,
): (Range & { text: string }) | undefined {
  const { text, eol } = config;
  const { root, faults } = parseYaml(text);
  const insert = (at: number, added: string): Range & { text: string } => {
    return { start: at, end: at, text: added };
  };
  if (faults.length > 0 || text[root?.start ?? 0] === '{') return undefined;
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
