// Rows that are each well formed, but that dsh cannot start together or in that place.
import { itemsOf, stringOf } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import { excerpt, listOf, t } from '../../i18n';
import { headOf, type Config } from './config';
import { isExpression } from './expressions';
import type { Report } from './report';
import { configOf, flatten, isPlugin, labelOf, PLUGIN_PREFIX, type Row } from './rows';
import { checkConfig, PROMPT_PLUGINS } from './schema';

const UNLISTED_TOOLS = '<unlisted-tools>';

type Layer = 'profile' | 'preset';

export function checkRows(tree: readonly Row[], layer: Layer, report: Report): void {
  checkIds(tree, report);
  const rows = flatten(tree);
  const active = rows.filter(({ disabled }) => !disabled);
  const firstOfKind = new Map<string, Row>();
  for (const row of active) {
    checkPluginName(row, report);
    checkConfig(row, configOf(row), report);
    if (isPlugin(row, 'system-prompt')) checkToolOrder(configOf(row), report);
    if (isPlugin(row, 'skill-filesystem')) checkSkillFolders(configOf(row), report);
    const kind = exclusiveKind(row);
    const first = kind === undefined ? undefined : firstOfKind.get(kind);
    if (isPlugin(row, layer === 'preset' ? 'system-prompt' : 'persona')) {
      refuseMisplaced(row, layer, report);
    } else if (first && (!row.id || first.id !== row.id)) {
      refuseSecond(row, first, report);
    } else if (kind !== undefined) {
      firstOfKind.set(kind, row);
    }
  }
  const prompt = rows.find((row) => isPlugin(row, 'system-prompt'));
  if (layer === 'profile' && prompt?.disabled) {
    report.refuse(prompt.switchedAt, t('Other rows need the `system-prompt` row.'), {
      advice: t("To empty it, set `persona: ''` and `includeHarnessIdentity: false`."),
    });
  }
  const foreign = active.filter(({ name }) => !/^(?:@deepseek-ai\/|cordis:)/.test(name));
  if (foreign.length > 0) {
    const names = listOf(foreign.slice(0, 5).map(labelOf));
    report.assumptions.push(t('What other plugins add to the prompt is not shown: {0}.', names));
  }
}

function checkIds(rows: readonly Row[], report: Report): void {
  const seen = new Set<string>();
  for (const { id, at, children } of rows) {
    if (id && seen.has(id)) {
      const advice = t('Give it another id. To change a row, name it in a patch without `insert`.');
      report.refuse(at, t('Another row has the id `{0}`.', excerpt(id)), { advice });
    }
    if (id) seen.add(id);
    checkIds(children ?? [], report);
  }
}

function checkPluginName({ name, at }: Row, report: Report): void {
  const plugin = name.startsWith(PLUGIN_PREFIX) ? name.slice(PLUGIN_PREFIX.length) : '';
  const meant = nearest(plugin, PROMPT_PLUGINS, 1);
  if (!meant || meant === plugin) return;
  const advice = t('Did you mean `{0}`?', PLUGIN_PREFIX + meant);
  report.refuse(at, t('There is no plugin `{0}`.', name), { advice });
}

/** Equal for two rows that register the same thing. */
function exclusiveKind(row: Row): string | undefined {
  if (isPlugin(row, 'skill-filesystem')) {
    return `provider ${configOf(row).string('providerName') ?? 'filesystem'}`;
  }
  return ['persona', 'system-prompt', 'tool-skill'].find((plugin) => isPlugin(row, plugin));
}

function refuseSecond(row: Row, first: Row, report: Report): void {
  report.refuse(row.at, t('`{0}` is a second row of `{1}`.', labelOf(row), row.name), {
    advice: isPlugin(row, 'skill-filesystem')
      ? t('Give it a `providerName` of its own.')
      : t('Keep one of the two.'),
    related: first.at ? [{ at: first.at, label: t('The first row') }] : [],
  });
}

function refuseMisplaced({ at }: Row, layer: Layer, report: Report): void {
  if (layer === 'preset') {
    const advice = t('Use a `persona` row here.');
    report.refuse(at, t('A preset cannot hold a `system-prompt` row.'), { advice });
  } else {
    const advice = t('Set `persona` of the `system-prompt` row instead.');
    report.refuse(at, t('A `persona` row works only in a preset.'), { advice });
  }
}

function checkToolOrder(config: Config, report: Report): void {
  const field = config.field('toolOrder');
  if (field?.value.kind !== 'list') return;
  const seen = new Set<string | undefined>();
  for (const item of field.value.items.filter((each) => !isExpression(each))) {
    const name = stringOf(item);
    if (name !== undefined && seen.has(name)) {
      report.refuse(field.file.at(item), t('`toolOrder` lists `{0}` twice.', excerpt(name)));
    }
    seen.add(name);
  }
  if (!seen.has(UNLISTED_TOOLS) && !config.isComputed('toolOrder')) {
    const advice = t('Add it where the other tools should go.');
    report.refuse(headOf(field), t('`toolOrder` must hold `{0}`.', UNLISTED_TOOLS), { advice });
  }
  report.assumptions.push(t('Each name in `toolOrder` is taken to be a tool that exists.'));
}

function checkSkillFolders(config: Config, report: Report): void {
  for (const key of ['customSkillDirs', 'bundledSkillDir', 'agentsHome']) {
    const field = config.field(key);
    for (const node of field ? [field.value, ...itemsOf(field.value)] : []) {
      if (!field || !/^~[\\/]/.test(stringOf(node) ?? '')) continue;
      const reason = t('`~` is not expanded in `{0}`.', key);
      const advice = t('Write the whole path.');
      report.warn(field.file.at(node), t('find no skills here'), reason, { advice });
    }
  }
}
