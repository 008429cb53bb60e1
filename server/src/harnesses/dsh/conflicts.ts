// Rows that are each well formed, but that dsh cannot start together or in that place.
import { excerpt, listOf, msg, t } from '../../i18n';
import { itemsOf, stringOf } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import type { Notes } from '../kit/notes';
import type { Config } from './config';
import { isComputed } from './expressions';
import { failing, type Fail, type Owner } from './failures';
import { has, personaSections } from './releases';
import { configOf, flatten, labelOf, PLUGIN_PREFIX, pluginOf, rowOf, type Row } from './row';
import { checkConfig, PROMPT_PLUGINS } from './schema';

const UNLISTED_TOOLS = '<unlisted-tools>';

export function checkRows(tree: readonly Row[], owner: Owner): void {
  const { kind: layer, release, notes } = owner;
  checkIds(tree, owner);
  const key = personaSections(release)[0].keys['system-prompt'];
  const rows = flatten(tree);
  const firstOfKind = new Map<string, Row>();
  for (const row of rows.filter(({ disabled }) => !disabled)) {
    const fail = failing(row, owner);
    checkPluginName(row, fail);
    checkConfig(row, owner);
    if (pluginOf(row) === 'system-prompt') checkToolOrder(configOf(row), fail, notes);
    if (pluginOf(row) === 'skill-filesystem') checkSkillFolders(configOf(row), owner);
    if (row.failure) continue;
    const kind = exclusiveKind(row);
    const first = kind === undefined ? undefined : firstOfKind.get(kind);
    if (pluginOf(row) === (layer === 'preset' ? 'system-prompt' : 'persona')) {
      failMisplaced(row, layer, key, fail);
    } else if (first && (!row.id || first.id !== row.id)) {
      failSecond(row, first, fail);
    } else if (kind !== undefined) {
      firstOfKind.set(kind, row);
    }
  }
  const prompt = rowOf(rows, 'system-prompt');
  if (layer === 'profile' && prompt?.disabled) {
    notes.refuse(prompt.switchedAt, msg('Other rows need the `system-prompt` row.'), {
      advice: msg("To empty it, set `{0}: ''` and `includeHarnessIdentity: false`.", key),
    });
  }
  const foreign = rows.filter(
    (row) => !row.disabled && !/^(?:@deepseek-ai\/|cordis:)/.test(row.name),
  );
  if (foreign.length > 0) {
    const names = listOf(foreign.map(labelOf));
    notes.assumptions.push(t('What other plugins add to the prompt is not shown: {0}.', names));
  }
}

/** In the releases that go on after a fault, the later of two rows with one id is the one that runs. */
function checkIds(rows: readonly Row[], owner: Owner): void {
  const seen = new Map<string | undefined, Row>();
  for (const row of rows) {
    const { id, at, children } = row;
    const earlier = seen.get(id);
    if (id && earlier) {
      const reason = msg('Another row has the id `{0}`.', excerpt(id));
      const advice = msg(
        'Give it another id. To change a row, name it in a patch without `insert`.',
      );
      const place = at ?? earlier.at;
      if (!has(owner.release, 'lostRows')) failing(row, owner)(place, reason, { advice });
      else if (place) {
        earlier.isReplaced = true;
        owner.notes.warn(place, msg('run only the later of these two rows'), reason, { advice });
      }
    }
    seen.set(id, row);
    checkIds(children ?? [], owner);
  }
}

function checkPluginName(row: Row, fail: Fail): void {
  const plugin = pluginOf(row);
  const meant = nearest(plugin, PROMPT_PLUGINS, 1);
  if (!meant || meant === plugin) return;
  const advice = msg('Did you mean `{0}`?', PLUGIN_PREFIX + meant);
  fail(row.at, msg('There is no plugin `{0}`.', row.name), { advice });
}

/** Equal for two rows that register the same thing. */
function exclusiveKind(row: Row): string | undefined {
  if (pluginOf(row) === 'skill-filesystem') {
    return `provider ${configOf(row).string('providerName') ?? 'filesystem'}`;
  }
  if (pluginOf(row) === 'agent-preset') return `preset ${configOf(row).string('id')}`;
  return ['persona', 'system-prompt', 'tool-skill'].find((plugin) => pluginOf(row) === plugin);
}

function failSecond(row: Row, first: Row, fail: Fail): void {
  if (pluginOf(row) === 'agent-preset') {
    const reason = msg(
      'Another row declares the preset `{0}`.',
      excerpt(configOf(row).string('id') ?? ''),
    );
    const advice = msg(
      'Give this one another id, or patch the row `{0}` without `insert`.',
      labelOf(first),
    );
    return fail(row.at, reason, { advice });
  }
  fail(row.at, msg('`{0}` is a second row of `{1}`.', labelOf(row), row.name), {
    advice:
      pluginOf(row) === 'skill-filesystem'
        ? msg('Give it a `providerName` of its own.')
        : msg('Keep one of the two.'),
    related: first.at ? [{ at: first.at, label: t('The first row') }] : [],
  });
}

function failMisplaced({ at }: Row, layer: Owner['kind'], key: string, fail: Fail): void {
  if (layer === 'preset') {
    const advice = msg('Use a `persona` row here.');
    fail(at, msg('A preset cannot hold a `system-prompt` row.'), { advice });
  } else {
    const advice = msg('Set `{0}` of the `system-prompt` row instead.', key);
    fail(at, msg('A `persona` row works only in a preset.'), { advice });
  }
}

function checkToolOrder(config: Config, fail: Fail, notes: Notes): void {
  const field = config.field('toolOrder');
  if (field?.value.kind !== 'list') return;
  const seen = new Set<string | undefined>();
  for (const item of field.value.items.filter((each) => !isComputed(each))) {
    const name = stringOf(item);
    if (name !== undefined && seen.has(name)) {
      fail(field.file.at(item), msg('`toolOrder` lists `{0}` twice.', excerpt(name)));
    }
    seen.add(name);
  }
  if (!seen.has(UNLISTED_TOOLS) && !config.isComputed('toolOrder')) {
    const advice = msg('Add it where the other tools should go.');
    fail(config.at('toolOrder'), msg('`toolOrder` must hold `{0}`.', UNLISTED_TOOLS), {
      advice,
    });
  }
  notes.assumptions.push(t('Each name in `toolOrder` is taken to be a tool that exists.'));
}

function checkSkillFolders(config: Config, { release, notes }: Owner): void {
  const homes = has(release, 'sharedHome') ? [] : ['agentsHome'];
  for (const key of ['customSkillDirs', 'bundledSkillDir', ...homes]) {
    const field = config.field(key);
    for (const node of field ? [field.value, ...itemsOf(field.value)] : []) {
      if (!field || !/^~[\\/]/.test(stringOf(node) ?? '')) continue;
      const reason = msg('`~` is not expanded in `{0}`.', key);
      const advice = msg('Write the whole path.');
      notes.warn(field.file.at(node), msg('find no skills here'), reason, { advice });
    }
  }
}
