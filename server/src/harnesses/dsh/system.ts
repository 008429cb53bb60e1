// The system prompt, the runtime context and the tools.
import { msg, t } from '../../i18n';
import {
  framingPart,
  isSent,
  vendorPart,
  type Channel,
  type Input,
  type Part,
} from '../../model/assembly';
import { warning } from '../../model/cause';
import { switchedOff } from '../../model/parts';
import { isVerified } from '../../model/release';
import type { Session } from '../../model/session';
import { activeRows, type Composition } from './composition';
import type { Config } from './config';
import { personaParts, promptConfigs } from './personas';
import { has, personaSections, PREFIX, SUFFIX, WHOLE } from './releases';
import { configOf, pluginOf } from './row';
import { DEFAULT_PRESET } from './shipped';

const IDENTITY = 'You are an AI agent powered by DeepSeek Harness.';

const EARLY_ORDERS = { identity: -100, web: -99, guidance: 99 };
const ORDERS = { identity: -1000, guidance: 500, web: 10_000 };

/** Rough sizes of the vendor's text with the shipped tools, in the recorded release. */
const BYTES = { web: 1_300, headlessGuidance: 4_000, standardGuidance: 4_800, schemas: 26_000 };

export function systemChannel(
  session: Session,
  composition: Composition,
  inputs: readonly Input[],
): Channel {
  const { profile, preset, release } = composition;
  const orders = has(release, 'prefix') ? ORDERS : EARLY_ORDERS;
  const vendor = (name: string, order: number, bytes?: number): Part =>
    vendorPart(name, { order, bytes: isVerified(release) ? bytes : undefined });
  const identity = framingPart('harness:identity', IDENTITY);
  const personas = [WHOLE, PREFIX, SUFFIX].flatMap((section) =>
    personaParts(session, composition, section, inputs),
  );
  const guidance = preset?.id === DEFAULT_PRESET ? BYTES.standardGuidance : undefined;
  const parts = [
    switchedBy(promptConfigs(composition).slice(-1), 'includeHarnessIdentity', {
      ...identity,
      kind: 'section',
      order: orders.identity,
    }),
    ...(profile === 'headless' ? [] : [vendor('web interface', orders.web, BYTES.web)]),
    ...personas,
    vendor('tool guidance', orders.guidance, preset ? guidance : BYTES.headlessGuidance),
  ].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  const config = configOf(activeRows(composition, 'persona')[0]);
  const persona = personas.findLast(({ name }) => name === personaSections(release)[0].name);
  const isComplete = preset && persona && config.boolean('complete');
  return {
    id: 'system',
    separator: '\n\n',
    parts: isComplete ? keepOnly(persona, parts, config, preset.id) : parts,
  };
}

function keepOnly(persona: Part, parts: readonly Part[], config: Config, preset: string): Part[] {
  const at = config.at('complete');
  const reason = msg(
    'The persona of preset `{0}` is `complete`: it is the whole system prompt.',
    preset,
  );
  const overriddenBy = at && { at, label: t('the complete persona of preset {0}', preset) };
  const effect = msg('send this persona as the whole system prompt');
  const loss = msg(
    '`complete` removes every other section, the guidance for the tools among them.',
  );
  const advice = msg('Remove it unless the persona explains the tools itself.');
  const causes = [
    ...(persona.causes ?? []),
    ...(at ? [warning('complete', at, effect, loss, { advice })] : []),
  ];
  return parts.map((part) => {
    if (part === persona) return { ...part, causes };
    return isSent(part) ? { ...part, status: 'overridden', reason, overriddenBy } : part;
  });
}

export function contextChannel(composition: Composition): Channel {
  const configs = [
    ...promptConfigs(composition).slice(-1),
    ...activeRows(composition, 'persona').map(configOf),
  ];
  const parts = [
    framingPart('runtime context', 'Current runtime context.'),
    vendorPart('sandbox and approval policy'),
  ].map((part) => switchedBy(configs, 'includeRuntimeContext', part));
  return { id: 'context', separator: '\n', parts };
}

export function toolsChannel({ preset, presetRows, release }: Composition): Channel {
  const toolless = ['persona', 'agent-instructions', 'skill-filesystem'];
  const hasTools =
    !preset?.written ||
    presetRows.some((row) => !row.disabled && !toolless.includes(pluginOf(row)));
  const isMeasured = isVerified(release) && (!preset || preset.id === DEFAULT_PRESET);
  const bytes = isMeasured ? BYTES.schemas : undefined;
  const parts = hasTools ? [vendorPart('tool schemas', { bytes })] : [];
  return { id: 'tools', separator: '\n', parts };
}

/** The part, disabled if one of the configs has the flag off. */
function switchedBy(configs: readonly Config[], flag: string, part: Part): Part {
  const config = configs.find((each) => each.boolean(flag) === false);
  return switchedOff(
    part,
    config && { reason: msg('`{0}` is off.', flag), decidedBy: config.link(flag) },
  );
}
