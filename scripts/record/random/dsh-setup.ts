import { stringify } from 'yaml';
import type { Dice } from './dice';
import { movableHome, type Setup } from './draft';

const BESIDE = 'SKILLS_BESIDE_THE_FILE';
const BESIDE_JS = `!!js "process.getBuiltinModule('node:url').fileURLToPath(new URL('skills/', baseUrl))"`;

interface Row {
  id: string;
  name?: string;
  config?: object;
  disabled?: boolean;
}

const merged = (parts: object[]): object => Object.assign({}, ...parts);
const yamlOf = (rows: Row[]): string => stringify(rows).replace(BESIDE, BESIDE_JS);

function persona(dice: Dice, whose: string): string {
  const endings = ['.', '.', ' in {{cwd}}.', ' on {{model}} of {{provider}}.', '.\n\n请用中文。\n'];
  const odd = [' with {{ cwd }}.', ' for {{user}}.', ' with {{ open.'];
  return `You are the ${whose} persona${dice.pick(dice.chance(88) ? endings : odd)}`;
}

function instructionsConfig(dice: Dice, maxBytes: number): object {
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

function patch(dice: Dice, whose: string, budget: number): string {
  if (dice.chance(3)) return '- id: [\n';
  const prompt = [
    ...dice.some([{ persona: persona(dice, whose) }], 80),
    ...dice.some([{ includeHarnessIdentity: false }, { includeRuntimeContext: false }], 20),
    ...dice.some([{ toolOrder: dice.pick([['<unlisted-tools>'], ['read']]) }], 8),
  ];
  const rows: Row[] = [
    { id: 'system-prompt', config: merged(prompt) },
    { id: 'agent-instructions', config: instructionsConfig(dice, budget) },
    { id: 'skill-filesystem', config: skillsConfig(dice, ['{ROOT}/custom']) },
  ];
  const off = ['agent-instructions', 'tool-skill', 'system-promt'];
  return yamlOf([
    ...dice.some(rows, 55),
    ...dice.some(off, 7).map((id) => ({ id, disabled: true })),
  ]);
}

function preset(dice: Dice, budget: number): string {
  const row = (id: string, config?: object): Row => ({
    id,
    name: `@deepseek-ai/dsh-${id}`,
    config,
    ...(dice.chance(5) && { disabled: true }),
  });
  const flags = dice.some([{ complete: true }, { includeRuntimeContext: false }], 22);
  const rows = [
    row('persona', merged([{ text: persona(dice, 'preset') }, ...flags])),
    row('agent-instructions', instructionsConfig(dice, budget)),
    row('skill-filesystem', skillsConfig(dice, [BESIDE, '{ROOT}/custom'])),
    row('tool-skill'),
  ];
  return yamlOf([...dice.some(rows, 88), { id: 'tool-fs', name: '@deepseek-ai/dsh-tool-fs' }]);
}

export const dshSetup: Setup = (draft) => {
  const { dice, files, args, chain } = draft;
  const home = movableHome(draft, 'DSH_HOME', 'home/.dsh');
  const agents = movableHome(draft, 'DSH_AGENTS_HOME', 'home/.agents');
  const bundled = movableHome(draft, 'DSH_BUNDLED_SKILL_DIR', 'bundled');
  const profile = dice.chance(45) ? 'headless' : 'web';
  const hasPreset = dice.chance(profile === 'web' ? 65 : 10);
  const isPatched = dice.chance(55);
  const isSettable = profile === 'web' ? hasPreset : isPatched;
  const small = dice.pick([dice.between(100, 500), dice.between(500, 1500), 5000]);
  const budget = isSettable && dice.chance(55) ? small : 65_536;
  const settings: object[] = [];

  if (profile === 'headless') args.push('--profile', profile);
  if (isPatched) files[`${home}/cordis.patch.yml`] = patch(dice, 'home', budget);
  if (dice.chance(20)) {
    files[`${home}/profiles/${profile}/cordis.patch.yml`] = patch(dice, 'profile', budget);
  }
  if (hasPreset) files[`${home}/.agent-presets/ops/agent.cordis.yml`] = preset(dice, budget);
  const chosen = hasPreset ? 'ops' : dice.pick(['', '', '', 'code', 'minimal', 'cordis', 'gone']);
  if (chosen && profile === 'web' && dice.chance(65)) args.push('--preset', chosen);
  else if (chosen) settings.push({ 'agent-presets': { default: chosen } });
  if (dice.chance(15)) {
    const model = { provider: 'deepseek-official', model: 'deepseek-v4-pro' };
    settings.push({ 'agent-default-model': model });
  }
  if (settings.length > 0) files[`${home}/settings.yaml`] = stringify(merged(settings));
  if (dice.chance(20)) files[`${dice.pick(chain)}/.hg`] = null;
  return {
    names: ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md', 'RULES.md'],
    homeFiles: [`${home}/AGENTS.md`, `${home}/CLAUDE.md`],
    skillRoots: ['.dsh/skills', '.agents/skills'],
    homeSkillRoots: [
      ...[home, agents, `${home}/.agent-presets/ops`].map((folder) => `${folder}/skills`),
      'custom',
      bundled,
    ],
    budget,
  };
};
