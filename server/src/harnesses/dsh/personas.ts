// Every persona of a composition has the same section name, so the last replaces the others.
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { vendorPart, type Input, type Part } from '../../model/assembly';
import { replacing, warning, type Cause, type Link } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import { fieldOf, fieldsOf } from '../../syntax/data';
import { activeRows, compositionOf, type Composition } from './composition';
import type { Config } from './config';
import { isComputed } from './expressions';
import { configOf, rowOf } from './row';
import { AUTHORING_PRESET } from './shipped';
import { interpolate } from './variables';

const SECTION = 'deployment:persona';

export function promptConfigs({ hostRows }: Composition): readonly Config[] {
  return rowOf(hostRows, 'system-prompt')?.configs ?? [];
}

/** The shipped persona, the patched ones and the preset's, in that order. */
export function personaParts(
  session: Session,
  composition: Composition,
  inputs: readonly Input[],
): Part[] {
  const { preset } = composition;
  const configs = promptConfigs(composition);
  const row = activeRows(composition, 'persona').find((each) =>
    composition.presetRows.includes(each),
  );
  const ofPreset =
    preset?.id === AUTHORING_PRESET.id
      ? { ...vendorPart('persona of the cordis preset', { order: 0 }), name: SECTION }
      : row && sectionOf(configOf(row), 'text', inputs);
  const patch = configs.at(-1);
  const patchAt = patch?.at('persona') ?? patch?.written?.file.at(patch.written.key);
  const byPatch = patchAt && { at: patchAt, label: paths.display(patchAt.path, session) };
  const byPreset: Link | undefined = ofPreset?.source && {
    at: ofPreset.source,
    label: t('the persona of preset {0}', preset?.id ?? ''),
  };

  const parts = configs.flatMap((config): Part[] => {
    const part = sectionOf(config, 'persona', inputs);
    // The profile and the shipped presets have the same text, which need not stand twice.
    if (!part || (ofPreset && !part.source && part.text.text === ofPreset.text.text)) return [];
    if (config !== patch) {
      const reason = t('A later patch replaces the whole `config` of `system-prompt`.');
      const isLastBefore = config === configs.findLast((each) => each.string('persona'));
      const causes = patch && isLastBefore && !ofPreset ? droppedByPatch(patch, config) : [];
      return [unused(part, { status: 'overridden', reason, overriddenBy: byPatch }, causes)];
    }
    if (!ofPreset || !preset) return [part];
    const reason = t('The preset `{0}` has a persona of its own, which replaces it.', preset.id);
    const isAccident = part.source && !preset.file && !preset.isBroken;
    const advice = t('Put the text in a preset of your own, or use the `headless` profile.');
    const effect = t('never send this persona');
    const causes = isAccident
      ? [warning('composition', part.source, effect, reason, { advice })]
      : [];
    return [unused(part, { status: 'overridden', reason, overriddenBy: byPreset }, causes)];
  });
  return ofPreset ? [...parts, ofPreset] : parts;
}

/** `personaPrefix` or `personaSuffix`, which only later versions are said to send. */
export function laterPersona(session: Session, key: string, inputs: readonly Input[]): Part[] {
  const config = promptConfigs(compositionOf(session)).at(-1);
  const part = config && sectionOf(config, key, inputs);
  const { version } = session.release;
  const reason = t(
    'Version {0} ignores `{1}`. Later ones are reported to send it here.',
    version,
    key,
  );
  return part
    ? [unused({ ...part, name: key, order: undefined }, { status: 'unseen', reason })]
    : [];
}

function sectionOf(config: Config, key: string, inputs: readonly Input[]): Part | undefined {
  const base = { kind: 'section', name: SECTION, order: 0, source: config.at(key) } as const;
  if (base.source && config.isComputed(key)) {
    const text = MappedText.standingFor('[computed at run time]', base.source);
    return { ...base, status: 'loaded', text, reason: t('Its text is computed at run time.') };
  }
  const template = config.text(key);
  if (!template) return undefined;
  const { text, causes } = interpolate(template, inputs);
  if (text.length === 0) return { ...base, status: 'disabled', text, reason: t('It is empty.') };
  return { ...base, status: 'loaded', text, causes, isPersona: true };
}

/** Bad braces fail no turn until the persona is sent, which another profile or preset may do. */
function unused(part: Part, fate: Partial<Part>, more: readonly Cause[] = []): Part {
  const effect = t('fail every turn once this persona is used');
  const causes = (part.causes ?? []).map((cause) => ({ ...cause, effect }));
  return { ...part, ...fate, causes: [...causes, ...more] };
}

/** A patch that has no `persona` takes away the one before it. */
function droppedByPatch({ written }: Config, earlier: Config): Cause[] {
  if (!written || isComputed(written.value) || fieldOf(written.value, 'persona')) return [];
  const { file, key, value } = written;
  const first = fieldsOf(value)[0]?.key.start ?? key.end;
  const indent = file.text.slice(file.lineAt(first).start, first);
  const line = `persona: ${JSON.stringify(earlier.string('persona'))}${file.eol}${indent}`;
  const lost = earlier.at('persona');
  const isBlock = first === value.start && indent.trim() === '';
  const reason = t(
    'A patch replaces the whole `config` of `system-prompt`, and this one has no `persona`.',
  );
  const details = {
    advice: t("Repeat the persona here, or write `persona: ''` if you want none."),
    related: lost ? [{ at: lost, label: t('The persona that is lost') }] : [],
    fixes: isBlock
      ? [replacing(t('Repeat the persona'), file.at({ start: first, end: first }), line)]
      : [],
  };
  return [warning('composition', file.at(key), t('send no persona'), reason, details)];
}
