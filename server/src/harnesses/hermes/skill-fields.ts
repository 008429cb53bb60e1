// Frontmatter as Hermes reads it: as YAML, else line by line.
import { perFile } from '../../files/source-file';
import { fieldsOf, type DataNode, type Field } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { readYaml } from '../kit/libyaml';
import { universalText } from '../kit/python';

export interface Fields {
  /** Absent where Hermes sees no frontmatter. */
  readonly root?: DataNode;
  readonly isLineByLine?: boolean;
}

const NOWHERE = { start: 0, end: 0 };

export const fieldsIn = perFile((file): Fields => {
  const { text } = universalText(file);
  // The closing dashes need a line break after them.
  const end = file.isUtf8 && text.startsWith('---') ? text.search(/\n---[^\S\n]*\n/) : -1;
  if (end < 0) return {};
  const { frontmatter, yamlFaults, fields } = skillDocument(file);
  const mapOf = (some: readonly Field[]): DataNode => ({ kind: 'map', fields: some, ...NOWHERE });
  if (frontmatter && yamlFaults.length === 0) return { root: mapOf(fields) };
  const block = text.slice('---'.length, end);
  const document = readYaml(block);
  if (document) return { root: mapOf(fieldsOf(document.root)) };
  return { root: mapOf(block.split('\n').flatMap(splitAtColon)), isLineByLine: true };
});

function splitAtColon(line: string): Field[] {
  const colon = line.indexOf(':');
  if (colon < 0) return [];
  const typed = line.slice(colon + 1).trim();
  const value = { kind: 'scalar', value: typed, typed, style: 'single', ...NOWHERE } as const;
  return [{ name: line.slice(0, colon).trim(), key: NOWHERE, value }];
}
