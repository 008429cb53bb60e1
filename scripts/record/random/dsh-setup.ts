import { posix } from 'node:path';
import { stringify } from 'yaml';
import { firstDsh } from '../drivers/dsh';
import { movableHome, type Draft, type Setup } from './draft';
import { merged, patch, pluginRow, presetRows, yamlOf, type Entry, type Style } from './dsh-rows';

const APPS: Record<string, string> = {
  web: 'web-app',
  headless: 'headless',
  sdk: 'sdk-app',
  acp: 'acp-app',
};
const MODEL = { provider: 'deepseek-official', model: 'deepseek-v4-pro' };

/** Writes the config. Returns the budget that it may set, and the folder that `baseUrl` names. */
type Configure = (draft: Draft, home: string) => { budget: number; base: string };

function budgetOf({ dice }: Draft, isSettable: boolean): number {
  const small = dice.pick([dice.between(100, 500), dice.between(500, 1500), 5000]);
  return isSettable && dice.chance(55) ? small : 65_536;
}

const configureFirst: Configure = (draft, home) => {
  const { dice, files, args } = draft;
  const profile = dice.chance(45) ? 'headless' : 'web';
  const hasPreset = dice.chance(profile === 'web' ? 65 : 10);
  const isPatched = dice.chance(55);
  const budget = budgetOf(draft, profile === 'web' ? hasPreset : isPatched);
  const style = { dice, budget, isCurrent: false };
  const base = `${home}/.agent-presets/ops`;
  const settings: object[] = [];

  if (profile === 'headless') args.push('--profile', profile);
  if (isPatched) files[`${home}/cordis.patch.yml`] = patch(style, 'home');
  if (dice.chance(20))
    files[`${home}/profiles/${profile}/cordis.patch.yml`] = patch(style, 'profile');
  if (hasPreset) files[`${base}/agent.cordis.yml`] = yamlOf(presetRows(style, 'preset'));
  const chosen = hasPreset ? 'ops' : dice.pick(['', '', '', 'code', 'minimal', 'cordis', 'gone']);
  if (chosen && profile === 'web' && dice.chance(65)) args.push('--preset', chosen);
  else if (chosen) settings.push({ 'agent-presets': { default: chosen } });
  if (dice.chance(15)) settings.push({ 'agent-default-model': MODEL });
  if (settings.length > 0) files[`${home}/settings.yaml`] = stringify(merged(settings));
  return { budget, base };
};

function declaring(style: Style, id: string, whose: string): Entry {
  const config = { id, plugins: presetRows(style, `${whose}'s preset`) };
  return { insert: [pluginRow(`preset-${id}`, config, 'agent-preset')] };
}

/** Installs a bundle in the profile's folder, now and then one that dsh will skip. */
function addBundle({ dice, files }: Draft, base: string, name: string, text: string): void {
  const installed = `${dice.chance(85) ? base : posix.dirname(base)}/node_modules/${name}`;
  const folder = dice.chance(25) ? `bundles/${name}` : installed;
  if (folder !== installed) files[installed] = { symlink: `{ROOT}/${folder}` };
  const file = dice.pick(['cordis.patch.yml', './patches/main.yml']);
  const bundle = { patch: dice.pick([file, file, [file], ['./empty.yml', file]]) };
  const odd = [
    { engines: { dsh: dice.pick(['>=0.2.0', '^0.1.0']) } },
    { peerDependencies: { '@deepseek-ai/dsh-persona': dice.pick(['*', '>=0.3.0']) } },
    { dsh: dice.pick([{}, { bundle: { patch: 'gone.yml' } }]) },
  ];
  const manifest = merged([{ name, version: '1.0.0', dsh: { bundle } }, ...dice.some(odd, 10)]);
  files[`${folder}/package.json`] = JSON.stringify(manifest);
  files[`${folder}/empty.yml`] = '[]\n';
  files[`${folder}/${file.replace('./', '')}`] = text;
}

const configureCurrent: Configure = (draft, home) => {
  const { dice, files, args } = draft;
  const profile = dice.pick(['web', 'web', 'web', 'web', 'headless', 'headless', 'sdk', 'acp']);
  const hasPreset = dice.chance(profile === 'web' ? 70 : 10);
  const isPatched = dice.chance(55);
  const budget = budgetOf(draft, profile === 'web' ? hasPreset : isPatched);
  const style = { dice, budget, isCurrent: true };
  const base = `${home}/profiles/${profile}`;
  const bundles = dice.some(['dsh-harbour', '@tides/kit'], 30);
  const declarer = hasPreset && dice.pick([...bundles, ...bundles, 'profile']);
  const entriesOf = (whose: string): Entry[] =>
    whose === declarer ? [declaring(style, 'ops', whose)] : [];
  const own = entriesOf('profile');

  if (profile !== 'web') args.push('--profile', profile);
  const chosen = hasPreset ? 'ops' : dice.pick(['', '', '', 'ptc', 'minimal', 'cordis', 'code']);
  const defaults = [{ default: chosen }, { default: 'standard', selectedDefault: chosen }];
  if (chosen && profile === 'web' && dice.chance(55)) args.push('--preset', chosen);
  else if (chosen) own.push({ id: 'agent-preset-registry', config: dice.pick(defaults) });
  if (dice.chance(15)) own.push({ id: 'agent-default-model', config: MODEL });
  if (isPatched) files[`${home}/cordis.patch.yml`] = patch(style, 'home');
  files[`${base}/cordis.patch.yml`] = dice.chance(20) ? patch(style, 'profile', own) : yamlOf(own);
  for (const name of bundles) addBundle(draft, base, name, patch(style, name, entriesOf(name)));
  if (bundles.length > 0) {
    const app = `@deepseek-ai/dsh-${APPS[profile]}`;
    const rest = dice.chance(80) ? [app, ...bundles] : [...bundles, app];
    const list = ['@deepseek-ai/dsh-base', ...rest, ...dice.some(['not-installed'], 15)];
    files[`${base}/package.json`] = JSON.stringify({ dsh: { profile: { bundles: list } } });
  }
  if (dice.chance(10)) {
    files[`${home}/.agent-presets/ops/agent.cordis.yml`] = yamlOf(presetRows(style, 'former'));
  }
  return { budget, base };
};

export const dshSetup: Setup = (draft) => {
  const { dice, files, chain, version } = draft;
  const home = movableHome(draft, 'DSH_HOME', 'home/.dsh');
  const agents = movableHome(draft, 'DSH_AGENTS_HOME', 'home/.agents');
  const bundled = movableHome(draft, 'DSH_BUNDLED_SKILL_DIR', 'bundled');
  const configure = version === firstDsh.version ? configureFirst : configureCurrent;
  const { budget, base } = configure(draft, home);
  if (dice.chance(20)) files[`${dice.pick(chain)}/.hg`] = null;
  return {
    names: ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md', 'RULES.md'],
    homeFiles: [`${home}/AGENTS.md`, `${home}/CLAUDE.md`, `${agents}/AGENTS.md`],
    skillRoots: ['.dsh/skills', '.agents/skills'],
    homeSkillRoots: [
      ...[home, agents, base].map((folder) => `${folder}/skills`),
      'custom',
      bundled,
    ],
    budget,
  };
};
