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
import { has, isCurrent, personaSections, PREFIX, SUFFIX, WHOLE } from './releases';
import { configOf, pluginOf } from './row';
import { DEFAULT_PRESET, hasWebApp } from './shipped';

const IDENTITY = 'You are an AI agent powered by DeepSeek Harness.';

const EARLY_ORDERS = { identity: -100, web: -99, guidance: 99 };
const ORDERS = { identity: -1000, guidance: 500, web: 10_000 };

/** Rough sizes of the vendor's text with the shipped tools: without a preset, and with the default one. */
const FIRST_BYTES = { web: 1_300, guidance: [4_000, 4_800], schemas: [26_000, 26_000] };
const CURRENT_BYTES = { web: 2_600, guidance: [2_500, 2_900], schemas: [19_700, 27_700] };

/** They were measured only in the recorded releases. */
function bytesOf({
  profile,
  preset,
  release,
}: Composition): Partial<Record<keyof typeof FIRST_BYTES, number>> {
  if (!isVerified(release) || profile === 'sdk-minimal') return {};
  const { web, guidance, schemas } = isCurrent(release) ? CURRENT_BYTES : FIRST_BYTES;
  if (preset && preset.id !== DEFAULT_PRESET) return { web };
  const index = preset ? 1 : 0;
  return { web, guidance: guidance[index], schemas: schemas[index] };
}

export function systemChannel(
  session: Session,
  composition: Composition,
  inputs: readonly Input[],
): Channel {
  const { profile, preset, release } = composition;
  const orders = has(release, 'prefix') ? ORDERS : EARLY_ORDERS;
  const bytes = bytesOf(composition);
  const identity = framingPart('harness:identity', IDENTITY);
  const personas = [WHOLE, PREFIX, SUFFIX].flatMap((section) =>
    personaParts(session, composition, section, inputs),
  );
  const parts = [
    switchedBy(promptConfigs(composition).slice(-1), 'includeHarnessIdentity', {
      ...identity,
      kind: 'section',
      order: orders.identity,
    }),
    ...(hasWebApp(profile)
      ? [vendorPart('web interface', { order: orders.web, bytes: bytes.web })]
      : []),
    ...personas,
    ...(profile === 'sdk-minimal'
      ? []
      : [vendorPart('tool guidance', { order: orders.guidance, bytes: bytes.guidance })]),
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

export function contextChannel(session: Session, composition: Composition): Channel {
  const configs = [
    ...promptConfigs(composition).slice(-1),
    ...activeRows(composition, 'persona').map(configOf),
  ];
  const optional = (part: Part): Part => switchedBy(configs, 'includeRuntimeContext', part);
  const opening = framingPart('runtime context', 'Current runtime context.');
  const policy = vendorPart('sandbox and approval policy');
  if (!has(composition.release, 'sharedHome')) {
    return { id: 'context', separator: '\n', parts: [opening, policy].map(optional) };
  }
  // No setting removes the working folder.
  const folder = JSON.stringify(session.variables.get('cwd') ?? session.cwd);
  const parts = [
    opening,
    { ...vendorPart('what it supersedes'), prefix: ' ' },
    { ...framingPart('working folder', `Current working directory: ${folder}.`), prefix: '\n\n' },
    optional({ ...policy, prefix: '\n\n' }),
  ];
  return { id: 'context', separator: '', parts };
}

export function toolsChannel(composition: Composition): Channel {
  const { preset, presetRows } = composition;
  const toolless = ['persona', 'agent-instructions', 'skill-filesystem'];
  const hasTools =
    !preset?.written ||
    presetRows.some((row) => !row.disabled && !toolless.includes(pluginOf(row)));
  const bytes = bytesOf(composition).schemas;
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
