// The text of dsh's patches and presets.
import { stringify } from 'yaml';
import type { Dice } from './dice';

const BESIDE = 'SKILLS_BESIDE_THE_FILE';
const BESIDE_JS = `!!js "process.getBuiltinModule('node:url').fileURLToPath(new URL('skills/', baseUrl))"`;

export interface Row {
  id: string;
  name?: string;
  config?: object;
  disabled?: boolean;
}

export type Entry = Row | { insert: Row[] };

/** What the rows of one workspace have in common. */
export interface Style {
  dice: Dice;
  budget: number;
  /** Whether the persona is a prefix and a suffix. */
  isCurrent: boolean;
}

export const merged = (parts: object[]): object => Object.assign({}, ...parts);
export const yamlOf = (entries: Entry[]): string =>
  stringify(entries).replaceAll(BESIDE, BESIDE_JS);

function persona({ dice, isCurrent }: Style, whose: string): string {
  const [known, gone] = isCurrent
    ? [' on {{model}}.', ' in {{cwd}}.']
    : [' in {{cwd}}.', ' with {{ cwd }}.'];
  const endings = ['.', '.', known, ' on {{model}} of {{provider}}.', '.\n\n请用中文。\n'];
  const odd = [gone, ' for {{user}}.', ' with {{ open.'];
  return `You are the ${whose} persona${dice.pick(dice.chance(88) ? endings : odd)}`;
}

/** `keys` are those of the whole persona, of its prefix and of its suffix. */
function personaKeys(
  style: Style,
  whose: string,
  [whole, prefix, suffix]: [string, string, string],
): object {
  const { dice, isCurrent } = style;
  if (!isCurrent || dice.chance(6)) return { [whole]: persona(style, whose) };
  const texts = { [prefix]: persona(style, whose) };
  return dice.chance(45) ? { ...texts, [suffix]: persona(style, `${whose}'s closing`) } : texts;
}

function instructionsConfig({ dice, budget: maxBytes }: Style): object {
  const rare = [
    { maxSourceBytes: dice.pick([60, 2000]) },
    { projectRootMarkers: dice.pick([['.hg'], ['.hg', '.git']]) },
    { instructionFileCandidates: dice.pick([['RULES.md', 'AGENTS.md'], ['CLAUDE.md']]) },
    { localInstructionFileCandidates: dice.pick([[], ['RULES.md']]) },
  ];
  return merged([...dice.some([{ maxBytes }], 96), ...dice.some(rare, 15)]);
}

function skillsConfig(dice: Dice, folders: string[]): object {
  const rare = [{ includeDefaultRoots: false }, { bundledSkillDir: '{ROOT}/bundled' }];
  return merged([{ customSkillDirs: dice.some(folders, 70) }, ...dice.some(rare, 15)]);
}

export function pluginRow(id: string, config?: object, plugin = id): Row {
  return { id, name: `@deepseek-ai/dsh-${plugin}`, config };
}

/** Rows that only the current release starts with, as it goes on without one that fails. */
function unsoundEntries({ dice }: Style, whose: string): Entry[] {
  const provider = { providerName: whose, ...skillsConfig(dice, [BESIDE, '{ROOT}/custom']) };
  return dice.some<Entry>(
    [
      {
        id: 'agent-instructions',
        config: dice.pick([{ maxSourceBytes: 500 }, { maxBytes: '900' }]),
      },
      { id: 'tool-skill', config: { catalogDescriptionMaxLength: dice.pick([1, 40, 'short']) } },
      { id: 'skill-filesystem', config: { customSkillDirs: '{ROOT}/custom' } },
      { insert: [pluginRow(`${whose}-persona`, { prefix: 'You are misplaced.' }, 'persona')] },
      { insert: [pluginRow(`${whose}-skills`, provider, 'skill-filesystem')] },
    ],
    10,
  );
}

/** `more` comes after its own entries. */
export function patch(style: Style, whose: string, more: Entry[] = []): string {
  const { dice, isCurrent } = style;
  if (dice.chance(3)) return '- id: [\n';
  const prompt = [
    ...dice.some([personaKeys(style, whose, ['persona', 'personaPrefix', 'personaSuffix'])], 80),
    ...dice.some([{ includeHarnessIdentity: false }, { includeRuntimeContext: false }], 20),
    ...dice.some([{ toolOrder: dice.pick([['<unlisted-tools>'], ['read']]) }], 8),
  ];
  const rows: Row[] = [
    { id: 'system-prompt', config: merged(prompt) },
    { id: 'agent-instructions', config: instructionsConfig(style) },
    { id: 'skill-filesystem', config: skillsConfig(dice, ['{ROOT}/custom']) },
  ];
  const off = ['agent-instructions', 'tool-skill', 'system-promt'];
  return yamlOf([
    ...dice.some(rows, 55),
    ...dice.some(off, 7).map((id) => ({ id, disabled: true })),
    ...(isCurrent ? unsoundEntries(style, whose) : []),
    ...more,
  ]);
}

export function presetRows(style: Style, whose: string): Row[] {
  const { dice } = style;
  const row = (id: string, config?: object): Row => ({
    ...pluginRow(id, config),
    ...(dice.chance(5) && { disabled: true }),
  });
  const flags = dice.some([{ complete: true }, { includeRuntimeContext: false }], 22);
  const rows = [
    row('persona', merged([personaKeys(style, whose, ['text', 'prefix', 'suffix']), ...flags])),
    row('agent-instructions', instructionsConfig(style)),
    row('skill-filesystem', skillsConfig(dice, [BESIDE, '{ROOT}/custom'])),
    row('tool-skill'),
  ];
  return [...dice.some(rows, 88), pluginRow('tool-fs')];
}
