// dsh's releases. The first and the current one are recorded, and those between are read in source.
import { t } from '../../i18n';
import type { Harness } from '../../model/harness';
import type { Kind } from '../../model/kinds';
import { isFrom, type Release } from '../../model/release';
import { recorded, release } from '../kit/facts';

/** The first version with each change. */
export const SINCE = {
  ptc: '0.1.2',
  prefix: '0.1.3-alpha.2',
  /** Also the first that is known to have the `sdk` and `acp` profiles. */
  logV3: '0.1.5-alpha.1',
  presetRows: '0.1.7-alpha.1',
  /** A row or a bundle that fails is lost, and no longer stops dsh. Logs are in format 4. */
  lostRows: '0.1.7-rc.2',
  /** `{{cwd}}` and `dshHome` go, and `~/.agents/AGENTS.md` is read. */
  sharedHome: '0.2.1-alpha.2',
} as const;

export type Change = keyof typeof SINCE;

export const FIRST = '0.1.0-rc.8';
const CURRENT = '0.2.1-rc.2';
const KINDS: Kind[] = ['instructions', 'skill', 'config'];

export const RELEASES: Harness['releases'] = [
  recorded('dsh', CURRENT, KINDS),
  recorded('dsh', FIRST, KINDS),
  ...[...Object.values(SINCE), '0.2.0-rc.2'].map((version) => release(version, { source: KINDS })),
];

/** For what the current release was seen to do, where it is not known since when. */
export function isCurrent(own: Release): boolean {
  return isFrom(own, CURRENT);
}

export function has(own: Release, change: Change): boolean {
  return isFrom(own, SINCE[change]);
}

/** A section that says who the agent is, and its key in each of the two plugins that set it. */
export interface PersonaSection {
  readonly name: string;
  readonly order: number;
  readonly keys: Readonly<Record<'system-prompt' | 'persona', string>>;
  title(): string;
}

export const WHOLE: PersonaSection = {
  name: 'deployment:persona',
  order: 0,
  keys: { 'system-prompt': 'persona', persona: 'text' },
  title: () => t('persona'),
};
export const PREFIX: PersonaSection = {
  name: 'deployment:persona-prefix',
  order: 0,
  keys: { 'system-prompt': 'personaPrefix', persona: 'prefix' },
  title: () => t('persona prefix'),
};
export const SUFFIX: PersonaSection = {
  name: 'deployment:persona-suffix',
  order: 10_200,
  keys: { 'system-prompt': 'personaSuffix', persona: 'suffix' },
  title: () => t('persona suffix'),
};

export function personaSections(own: Release): [PersonaSection, ...PersonaSection[]] {
  return has(own, 'prefix') ? [PREFIX, SUFFIX] : [WHOLE];
}

/** The plugin that holds the default preset. */
export function rosterOf(own: Release): string {
  return has(own, 'presetRows') ? 'agent-preset-registry' : 'agent-presets';
}
