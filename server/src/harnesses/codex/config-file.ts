// One config.toml, checked as far as it decides what the model gets.
import type { Cause } from '../../model/cause';
import { fieldOf, fieldsOf, itemsOf, scalarOf, stringOf, valueAt } from '../../syntax/data';
import type { DataNode } from '../../syntax/data';
import { parseToml } from '../../syntax/toml';
import { perFile, type SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import { fatalConfig } from '../kit/config-faults';
import { encodingCause } from '../../model/unreadable';

export interface ConfigFile {
  readonly file: SourceFile;
  readonly root?: DataNode;
  /** Any one of them stops Codex. */
  readonly faults: readonly Cause[];
}

interface Type {
  accepts(node: DataNode): boolean;
  /** Completes "must be …". */
  words(): string;
}

const STRING: Type = {
  accepts: (node) => stringOf(node) !== undefined,
  words: () => t('a string'),
};
const BOOLEAN: Type = {
  accepts: (node) => typeof scalarOf(node) === 'boolean',
  words: () => t('`true` or `false`, without quotes'),
};
const TABLE: Type = { accepts: (node) => node.kind === 'map', words: () => t('a table') };
const STRINGS: Type = {
  accepts: (node) => node.kind === 'list' && node.items.every(STRING.accepts),
  words: () => t('a list of strings'),
};
const SKILL_RULES: Type = {
  accepts: (node) => node.kind === 'list' && node.items.every((item) => fieldOf(item, 'enabled')),
  words: () => t('a list of tables that each have `enabled`'),
};
const TRUST: Type = {
  accepts: (node) => ['trusted', 'untrusted'].includes(stringOf(node) ?? ''),
  words: () => t('`"trusted"` or `"untrusted"`'),
};

function integer(least: number): Type {
  return {
    accepts: (node) =>
      node.kind === 'scalar' &&
      typeof node.value === 'number' &&
      node.value >= least &&
      /^0x|^[^.e]*$/i.test(node.typed),
    words: () => t('a whole number from {0} up, without quotes', least),
  };
}

/** `*` stands for every key or item. */
const SCHEMA: Readonly<Record<string, Type>> = {
  model: STRING,
  model_context_window: integer(0),
  model_instructions_file: STRING,
  instructions: STRING,
  developer_instructions: STRING,
  project_doc_max_bytes: integer(0),
  project_doc_fallback_filenames: STRINGS,
  project_root_markers: STRINGS,
  features: TABLE,
  'features.omit_skill_descriptions': BOOLEAN,
  projects: TABLE,
  'projects.*': TABLE,
  'projects.*.trust_level': TRUST,
  skills: TABLE,
  'skills.bundled': TABLE,
  'skills.bundled.enabled': BOOLEAN,
  'skills.include_instructions': BOOLEAN,
  'skills.max_context_tokens': integer(1),
  'skills.config': SKILL_RULES,
  'skills.config.*.enabled': BOOLEAN,
  'skills.config.*.name': STRING,
  'skills.config.*.path': STRING,
};

export const configFile = perFile((file): ConfigFile => {
  if (!file.isUtf8) {
    const { at, reason, advice } = encodingCause(file, 'drops');
    return { file, faults: [fatalConfig(at, reason, advice)] };
  }
  const { root, faults } = parseToml(file.text);
  const syntax = faults.map((fault) => fatalConfig(file.at(fault), fault.message));
  return { file, root, faults: root ? typeFaults(file, root) : syntax };
});

function typeFaults(file: SourceFile, root: DataNode): Cause[] {
  return Object.entries(SCHEMA).flatMap(([key, type]) => {
    const steps = key.split('.');
    const name = steps.findLast((step) => step !== '*') ?? key;
    return steps
      .reduce((nodes, step) => nodes.flatMap((node) => below(node, step)), [root])
      .filter((node) => !type.accepts(node))
      .map((node) => fatalConfig(file.at(node), t('`{0}` must be {1}.', name, type.words())));
  });
}

function below(node: DataNode, step: string): DataNode[] {
  if (step === '*') return [...itemsOf(node), ...fieldsOf(node).map(({ value }) => value)];
  const value = valueAt(node, step);
  return value ? [value] : [];
}
