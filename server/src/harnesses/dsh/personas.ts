// The personas of a composition share the names of their sections, so the last replaces the others.
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { msg, t, type Message } from '../../i18n';
import { vendorPart, type Input, type Part } from '../../model/assembly';
import {
  replacing,
  warning,
  type Cause,
  type Details,
  type Fix,
  type Link,
} from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import { fieldsOf } from '../../syntax/data';
import { activeRows, type Composition } from './composition';
import type { Config } from './config';
import { isComputed } from './expressions';
import { isAuthoring, type Preset } from './presets';
import { isCurrent, personaSections, PREFIX, SUFFIX, WHOLE, type PersonaSection } from './releases';
import { configOf, rowOf } from './row';
import { interpolate } from './variables';

export function promptConfigs({ hostRows }: Composition): readonly Config[] {
  return rowOf(hostRows, 'system-prompt')?.configs ?? [];
}

/** One section as it is shipped, as patches set it and as the preset does, in that order. */
export function personaParts(
  session: Session,
  composition: Composition,
  section: PersonaSection,
  inputs: readonly Input[],
): Part[] {
  const { preset, release } = composition;
  const key = section.keys['system-prompt'];
  const configs = promptConfigs(composition);
  const patch = configs.at(-1);
  if (!personaSections(release).includes(section)) {
    const part = patch?.written && sectionOf(patch, section, key, inputs);
    const reason = msg('Version {0} does not read `{1}`.', release.version, key);
    return part ? [{ ...part, name: key, status: 'unseen', reason, causes: [] }] : [];
  }
  const row = activeRows(composition, 'persona').find((each) =>
    composition.presetRows.includes(each),
  );
  const own = row && ofPreset(composition, configOf(row), section, inputs);
  const patchAt = patch && placeOf(patch, key);
  const byPatch = patchAt && { at: patchAt, label: paths.display(patchAt.path, session) };

  const parts = configs.flatMap((config): Part[] => {
    const part = sectionOf(config, section, key, inputs);
    // The profile and the shipped presets have the same text, which need not stand twice.
    if (!part || (own && !part.source && part.text.text === own.text.text)) return [];
    if (config !== patch) {
      const reason = msg('A later patch replaces the whole `config` of `system-prompt`.');
      const isLastBefore = config === configs.findLast((each) => each.string(key));
      const causes = patch && isLastBefore && !row ? droppedByPatch(patch, config, section) : [];
      return [unused(part, { reason, overriddenBy: byPatch }, causes)];
    }
    if (!row || !preset || (!own && section !== SUFFIX)) return [part];
    return [
      own ? replaced(part, own, section, preset) : blanked(part, config, configOf(row), preset),
    ];
  });
  return own ? [...parts, own] : parts;
}

function ofPreset(
  { preset, release }: Composition,
  config: Config,
  section: PersonaSection,
  inputs: readonly Input[],
): Part | undefined {
  const { name, order, keys } = section;
  return isAuthoring(preset) && !isCurrent(release) && section !== SUFFIX
    ? { ...vendorPart('persona of the cordis preset', { order }), name }
    : sectionOf(config, section, keys.persona, inputs);
}

/** The field, or the `config` that lacks it. */
function placeOf(config: Config, key: string): Location | undefined {
  return config.at(key) ?? config.written?.file.at(config.written.key);
}

function sectionOf(
  config: Config,
  { name, order }: PersonaSection,
  key: string,
  inputs: readonly Input[],
): Part | undefined {
  const base = { kind: 'section', name, order, source: config.at(key) } as const;
  if (base.source && config.isComputed(key)) {
    const text = MappedText.standingFor('[computed at run time]', base.source);
    return { ...base, status: 'loaded', text, reason: msg('Its text is computed at run time.') };
  }
  const template = config.text(key);
  if (!template) return undefined;
  const { text, causes } = interpolate(template, inputs);
  if (text.length === 0) return { ...base, status: 'disabled', text, reason: msg('It is empty.') };
  return { ...base, status: 'loaded', text, causes, isPersona: true };
}

/** Bad braces fail no turn until the persona is sent, which another profile or preset may do. */
function unused(part: Part, fate: Partial<Part>, more: readonly Cause[] = []): Part {
  const effect = msg('fail every turn once this persona is used');
  const causes = (part.causes ?? []).map((cause) => ({ ...cause, effect }));
  return { ...part, status: 'overridden', ...fate, causes: [...causes, ...more] };
}

function linkTo(
  at: Location | undefined,
  section: PersonaSection,
  { id }: Preset,
): Link | undefined {
  return at && { at, label: t('the {0} of preset {1}', section.title(), id) };
}

/** For a user's text that a shipped preset takes away. */
function byAccident({ source }: Part, { written, isBroken }: Preset, reason: Message): Cause[] {
  const advice = msg('Put the text in a preset of your own, or use the `headless` profile.');
  return source && !written && !isBroken
    ? [warning('composition', source, msg('never send this persona'), reason, { advice })]
    : [];
}

function replaced(part: Part, winner: Part, section: PersonaSection, preset: Preset): Part {
  const reason = msg(
    'The preset `{0}` has a {1} of its own, which replaces it.',
    preset.id,
    section.title(),
  );
  const overriddenBy = linkTo(winner.source, section, preset);
  return unused(part, { reason, overriddenBy }, byAccident(part, preset, reason));
}

/** A persona row always sets both sections. */
function blanked(part: Part, lost: Config, persona: Config, preset: Preset): Part {
  const reason = msg(
    "The persona of preset `{0}` has no `suffix`, which blanks the deployment's.",
    preset.id,
  );
  const at = placeOf(persona, 'suffix');
  const overriddenBy = linkTo(at, WHOLE, preset);
  if (!at || !part.source || part.text.length === 0 || persona.boolean('complete')) {
    return unused(part, { reason, overriddenBy }, byAccident(part, preset, reason));
  }
  const details = repeating(persona, 'suffix', lost, SUFFIX);
  const cause = warning('composition', at, msg('send no {0}', SUFFIX.title()), reason, details);
  return unused(part, { reason, overriddenBy }, [cause]);
}

/** A patch that lacks the key takes away the text before it. */
function droppedByPatch(patch: Config, earlier: Config, section: PersonaSection): Cause[] {
  const { written } = patch;
  const key = section.keys['system-prompt'];
  const spellings = section === SUFFIX ? [SUFFIX] : [WHOLE, PREFIX];
  const isSet = spellings.some(({ keys }) => patch.field(keys['system-prompt']));
  // The shipped suffix only names the working folder, which the context does too.
  const isSlight = section === SUFFIX && !earlier.written;
  if (!written || isComputed(written.value) || isSet || isSlight) return [];
  const reason = msg(
    'A patch replaces the whole `config` of `system-prompt`, and this one has no `{0}`.',
    key,
  );
  const [at, effect] = [written.file.at(written.key), msg('send no {0}', section.title())];
  return [warning('composition', at, effect, reason, repeating(patch, key, earlier, section))];
}

/** Offers to carry a lost text of `system-prompt` over into another config. */
function repeating(
  { written }: Config,
  key: string,
  lost: Config,
  section: PersonaSection,
): Details {
  const at = lost.at(section.keys['system-prompt']);
  const fixes: Fix[] = [];
  const first = fieldsOf(written?.value)[0]?.key.start;
  if (written && first === written.value.start) {
    const { file } = written;
    const indent = file.text.slice(file.lineAt(first).start, first);
    const text = JSON.stringify(lost.string(section.keys['system-prompt']));
    const title = t('Repeat the {0}', section.title());
    const line = `${key}: ${text}${file.eol}${indent}`;
    if (indent.trim() === '')
      fixes.push(replacing(title, file.at({ start: first, end: first }), line));
  }
  return {
    advice: msg("Repeat the text here, or write `{0}: ''` if you want none.", key),
    related: at ? [{ at, label: t('The persona that is lost') }] : [],
    fixes,
  };
}
