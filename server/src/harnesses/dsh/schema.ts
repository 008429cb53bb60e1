// What each plugin accepts as its `config`. A value of the wrong type fails the row.
import { excerpt, msg, t } from '../../i18n';
import { didYouMeanAny } from '../../model/candidates';
import type { Release } from '../../model/release';
import { fieldsOf, itemsOf, scalarOf, type DataNode, type Field } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import { headOf } from '../kit/layers';
import {
  BOOLEAN,
  LIST,
  listOfStrings,
  MAP,
  mustBe,
  NUMBER,
  STRING,
  unless,
  wholeNumber,
  type Shapes,
} from '../kit/shapes';
import { isComputed, JS_TAG } from './expressions';
import { failing, type Owner } from './failures';
import { has, isCurrent, personaSections } from './releases';
import { configOf, labelOf, pluginOf, type Row } from './row';
import { AGENT_ROWS } from './shipped';
import type { YamlFile } from './yaml-file';

const TEXTS = listOfStrings(unless(isComputed, STRING));
const WATCHING: Shapes = {
  watch: BOOLEAN,
  watchUsePolling: BOOLEAN,
  watchFollowSymlinks: BOOLEAN,
  watchStabilityThresholdMs: wholeNumber(1),
  watchPollIntervalMs: wholeNumber(1),
  watchMaxProjects: wholeNumber(1),
};

/** The keys of a plugin's `config`, if it is one that shapes the prompt. */
export function schemaOf(plugin: string, release: Release): Shapes | undefined {
  const texts = (owner: 'system-prompt' | 'persona'): Shapes =>
    Object.fromEntries(personaSections(release).map(({ keys }) => [keys[owner], STRING]));
  const presets: Record<string, Shapes> = has(release, 'presetRows')
    ? {
        'agent-preset-registry': { default: STRING, selectedDefault: STRING },
        'agent-preset': {
          id: STRING,
          plugins: LIST,
          name: STRING,
          description: STRING,
          order: NUMBER,
        },
      }
    : { 'agent-presets': { default: STRING, includeUserRoot: BOOLEAN } };
  const schemas: Record<string, Shapes> = {
    'system-prompt': {
      ...texts('system-prompt'),
      includeHarnessIdentity: BOOLEAN,
      includeRuntimeContext: BOOLEAN,
      toolOrder: TEXTS,
    },
    persona: { ...texts('persona'), complete: BOOLEAN, includeRuntimeContext: BOOLEAN },
    'agent-instructions': {
      maxBytes: NUMBER,
      maxSourceBytes: wholeNumber(1),
      projectRootMarkers: TEXTS,
      instructionFileCandidates: TEXTS,
      localInstructionFileCandidates: TEXTS,
      ...(!has(release, 'sharedHome') && { dshHome: STRING }),
    },
    'skill-filesystem': {
      customSkillDirs: TEXTS,
      includeDefaultRoots: BOOLEAN,
      bundledSkillDir: STRING,
      dshHome: STRING,
      agentsHome: STRING,
      providerName: STRING,
      ...(isCurrent(release) && WATCHING),
    },
    'tool-skill': { catalogDescriptionMaxLength: wholeNumber(3) },
    'agent-default-model': {
      provider: STRING,
      model: STRING,
      ...(isCurrent(release) && { reasoningEffort: STRING }),
    },
    ...(isCurrent(release) && { 'spill-policy': { maxInlineTokens: wholeNumber(0) } }),
    ...presets,
  };
  return Object.hasOwn(schemas, plugin) ? schemas[plugin] : undefined;
}

/** In whichever plugin has them. */
export const REQUIRED = [
  'text',
  'prefix',
  'maxBytes',
  'provider',
  'model',
  'default',
  'id',
  'plugins',
];
/** Where one is missing and the other is there, the row was written for another release. */
const OTHER_SPELLING: Record<string, string> = { text: 'prefix', prefix: 'text' };

/** The plugins that decide what the model reads. */
export const PROMPT_PLUGINS = ['system-prompt', 'persona', ...AGENT_ROWS];

const ROW_KEYS = ['id', 'name', 'config', 'disabled', 'group'];
const JSON_TAGS = /^(?:!|tag:yaml\.org,2002:(?:str|seq|map|null|bool|int|float))$/;

export function checkConfig(row: Row, owner: Owner): void {
  const { release, notes } = owner;
  const fail = failing(row, owner);
  const schema = schemaOf(pluginOf(row), release);
  const config = configOf(row);
  const { written } = config;
  const label = labelOf(row);
  const assume = (name: string): void =>
    void notes.assumptions.push(t('`{0}` of `{1}` is computed at run time.', name, label));
  if (!schema || !(written ?? row.at)) return;
  if (isComputed(written?.value)) return assume('config');
  if (written && written.value.kind !== 'map' && scalarOf(written.value) !== null) {
    return fail(headOf(written.file, written), mustBe('config', MAP));
  }
  const keys = Object.keys(schema);
  const meantBy = ({ name }: Field): string | undefined =>
    keys.includes(name) ? undefined : nearest(name, keys, name.length > 6 ? 2 : 1);
  for (const [name, shape] of Object.entries(schema)) {
    const value = config.field(name)?.value;
    const slip = fieldsOf(written?.value).findLast((field) => meantBy(field) === name);
    const slipAt = slip && written?.file.at(slip.key);
    if (value && (isComputed(value) || scalarOf(value) !== null)) {
      if (!isComputed(value) && !shape.fits(value)) fail(config.at(name), mustBe(name, shape));
      else if (config.isComputed(name)) assume(name);
    } else if (REQUIRED.includes(name)) {
      const advice = row.at
        ? undefined
        : msg('A patch replaces the whole `config`, so repeat it here.');
      const near = config.field(OTHER_SPELLING[name] ?? name) ?? written;
      const at = slipAt ?? config.at(name) ?? near?.file.at(near.key) ?? row.at;
      const reason = msg('The `config` of `{0}` has no `{1}`, which is required.', label, name);
      fail(at, reason, slipAt ? didYouMeanAny(slipAt, [name]) : { advice });
    } else if (slip && slipAt) {
      const reason = msg('`{0}` has no setting `{1}`.', label, excerpt(slip.name));
      notes.warn(slipAt, msg('ignore this setting'), reason, didYouMeanAny(slipAt, [name]));
    }
  }
}

/** For a setting that stands beside `config` and not in it, and for a misspelt key of a row. */
export function checkRowKeys(row: Row, node: DataNode, source: YamlFile): void {
  const { file, notes, release } = source;
  const schema = schemaOf(pluginOf(row), release) ?? {};
  for (const { name, key } of fieldsOf(node)) {
    if (ROW_KEYS.includes(name)) continue;
    const at = file.at(key);
    const meant = nearest(name, ['config', 'disabled'], 2);
    if (Object.hasOwn(schema, name)) {
      const reason = msg('`{0}` stands outside `config`.', name);
      notes.warn(at, msg('ignore this setting'), reason, {
        advice: msg('Move it under `config`.'),
      });
    } else if (meant) {
      const reason = msg('A row has no key `{0}`.', excerpt(name));
      notes.warn(at, msg('ignore this setting'), reason, didYouMeanAny(at, [meant]));
    }
  }
}

/** dsh's reader knows the JSON types and `!!js` on a scalar, and no other tag. */
export function checkTags(node: DataNode, source: YamlFile): void {
  const { tag, kind } = node;
  if (tag && !JSON_TAGS.test(tag) && !(tag === JS_TAG && kind === 'scalar')) {
    const shown = excerpt(tag.replace('tag:yaml.org,2002:', '!!'));
    const advice = msg('An expression is one string, tagged `!!js`.');
    source.notes.refuse(source.file.at(node), msg('The tag `{0}` is unknown.', shown), { advice });
  }
  for (const child of itemsOf(node)) checkTags(child, source);
  for (const { value } of fieldsOf(node)) checkTags(value, source);
}
