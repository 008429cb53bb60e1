// What each plugin accepts as its `config`. A value of the wrong type stops dsh.
import { fieldsOf, itemsOf, type DataNode } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import { excerpt, t } from '../../i18n';
import { headOf, type Config, type Written } from './config';
import { isExpression, JS_TAG, valueOf } from './expressions';
import { didYouMean, type Report } from './report';
import type { Row, RowSource } from './rows';

type Kind = 'string' | 'boolean' | 'number' | 'strings';

interface Key {
  readonly kind: Kind;
  readonly isRequired?: boolean;
  /** For a whole number, its least value. */
  readonly least?: number;
}

const STRING: Key = { kind: 'string' };
const BOOLEAN: Key = { kind: 'boolean' };
const STRINGS: Key = { kind: 'strings' };
const REQUIRED_STRING: Key = { kind: 'string', isRequired: true };

const SCHEMAS: Readonly<Record<string, Readonly<Record<string, Key>>>> = {
  'system-prompt': {
    includeHarnessIdentity: BOOLEAN,
    includeRuntimeContext: BOOLEAN,
    persona: STRING,
    toolOrder: STRINGS,
  },
  persona: { text: REQUIRED_STRING, complete: BOOLEAN, includeRuntimeContext: BOOLEAN },
  'agent-instructions': {
    maxBytes: { kind: 'number', isRequired: true },
    maxSourceBytes: { kind: 'number', least: 1 },
    projectRootMarkers: STRINGS,
    instructionFileCandidates: STRINGS,
    localInstructionFileCandidates: STRINGS,
    dshHome: STRING,
  },
  'skill-filesystem': {
    customSkillDirs: STRINGS,
    includeDefaultRoots: BOOLEAN,
    bundledSkillDir: STRING,
    dshHome: STRING,
    agentsHome: STRING,
    providerName: STRING,
  },
  'tool-skill': { catalogDescriptionMaxLength: { kind: 'number', least: 3 } },
  'agent-default-model': { provider: REQUIRED_STRING, model: REQUIRED_STRING },
  'agent-presets': { default: REQUIRED_STRING, includeUserRoot: BOOLEAN },
};

/** The plugins that decide what the model reads. */
export const PROMPT_PLUGINS = [
  'system-prompt',
  'persona',
  'agent-instructions',
  'skill-filesystem',
  'tool-skill',
];

const ROW_KEYS = ['id', 'name', 'config', 'disabled', 'group'];
const JSON_TAGS = /^(?:!|tag:yaml\.org,2002:(?:str|seq|map|null|bool|int|float))$/;

function schemaOf({ name }: Row): Readonly<Record<string, Key>> {
  const plugin = /^@deepseek-ai\/dsh-(.+)/.exec(name)?.[1] ?? '';
  return (Object.hasOwn(SCHEMAS, plugin) && SCHEMAS[plugin]) || {};
}

export function checkConfig(row: Row, config: Config, report: Report): void {
  const schema = schemaOf(row);
  const keys = Object.keys(schema);
  const { written } = config;
  const label = excerpt(row.id ?? row.name);
  if (keys.length === 0 || !(written ?? row.at)) return;
  if (written && isExpression(written.value)) {
    report.assumptions.push(t('`{0}` of `{1}` is computed at run time.', 'config', label));
    return;
  }
  if (written && written.value.kind !== 'map' && valueOf(written.value, written.scope) !== null) {
    return report.refuse(headOf(written), t('`{0}` must be {1}.', 'config', t('a map')));
  }
  const slips = new Map<string, Written>();
  for (const { name } of fieldsOf(written?.value)) {
    const meant = keys.includes(name) ? undefined : nearest(name, keys, name.length > 6 ? 2 : 1);
    const field = meant && config.field(name);
    if (field) slips.set(meant, field);
  }
  for (const [name, key] of Object.entries(schema)) {
    const field = config.field(name);
    const slip = slips.get(name);
    const slipAt = slip?.file.at(slip.key);
    if (field && valueOf(field.value, field.scope) !== null) {
      if (!fits(field, key)) {
        report.refuse(headOf(field), t('`{0}` must be {1}.', name, describe(key)));
      } else if (config.isComputed(name)) {
        report.assumptions.push(t('`{0}` of `{1}` is computed at run time.', name, label));
      }
    } else if (key.isRequired) {
      const advice = row.at
        ? undefined
        : t('A patch replaces the whole `config`, so repeat it here.');
      const at = slipAt ?? config.at(name) ?? written?.file.at(written.key) ?? row.at;
      const reason = t('The `config` of `{0}` has no `{1}`, which is required.', label, name);
      report.refuse(at, reason, slipAt ? didYouMean(slipAt, name) : { advice });
    } else if (slip && slipAt) {
      const reason = t('`{0}` has no setting `{1}`.', label, excerpt(slip.name));
      report.warn(slipAt, t('ignore this setting'), reason, didYouMean(slipAt, name));
    }
  }
}

function fits({ value: node, scope }: Written, { kind, least }: Key): boolean {
  const value = valueOf(node, scope);
  if (value === undefined && isExpression(node)) return true;
  if (kind === 'strings') {
    const isText = (item: DataNode): boolean =>
      isExpression(item) || typeof valueOf(item, scope) === 'string';
    return node.kind === 'list' && node.items.every(isText);
  }
  if (typeof value !== kind) return false;
  return least === undefined || (Number.isInteger(value) && Number(value) >= least);
}

function describe({ kind, least }: Key): string {
  if (least !== undefined) return t('a whole number of at least {0}', least);
  if (kind === 'strings') return t('a list of strings');
  if (kind === 'number') return t('a number');
  return kind === 'string' ? t('a string') : t('`true` or `false`');
}

/** For a setting that stands beside `config` and not in it, and for a misspelt key of a row. */
export function checkRowKeys(row: Row, node: DataNode, { file, report }: RowSource): void {
  const schema = schemaOf(row);
  for (const { name, key } of fieldsOf(node)) {
    if (ROW_KEYS.includes(name)) continue;
    const at = file.at(key);
    const meant = nearest(name, ['config', 'disabled'], 2);
    if (Object.hasOwn(schema, name)) {
      const reason = t('`{0}` stands outside `config`.', name);
      report.warn(at, t('ignore this setting'), reason, { advice: t('Move it under `config`.') });
    } else if (meant) {
      const reason = t('A row has no key `{0}`.', excerpt(name));
      report.warn(at, t('ignore this setting'), reason, didYouMean(at, meant));
    }
  }
}

/** dsh's reader knows the JSON types and `!!js` on a scalar, and no other tag. */
export function checkTags(node: DataNode, source: RowSource): void {
  const { tag, kind } = node;
  if (tag && !JSON_TAGS.test(tag) && !(tag === JS_TAG && kind === 'scalar')) {
    const shown = excerpt(tag.replace('tag:yaml.org,2002:', '!!'));
    const advice = t('An expression is one string, tagged `!!js`.');
    source.report.refuse(source.file.at(node), t('The tag `{0}` is unknown.', shown), { advice });
  }
  for (const child of itemsOf(node)) checkTags(child, source);
  for (const { value } of fieldsOf(node)) checkTags(value, source);
}
