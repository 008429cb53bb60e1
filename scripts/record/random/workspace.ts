import { posix } from 'node:path';
import { gitFiles, type Probe } from '../probe';
import { copilotVscodeSetup } from './copilot-vscode-setup';
import { Dice } from './dice';
import type { Draft, Places, Setup } from './draft';
import { dshSetup } from './dsh-setup';
import { hermesSetup } from './hermes-setup';
import { qwenpawSetup } from './qwenpaw-setup';
import {
  claudeCodeSetup,
  codexSetup,
  copilotSetup,
  geminiSetup,
  opencodeSetup,
  qwenCodeSetup,
} from './setups';
import { addSkills } from './skills';
import { instructionText, longText } from './text';

const SETUPS: Record<string, Setup> = {
  dsh: dshSetup,
  codex: codexSetup,
  'claude-code': claudeCodeSetup,
  gemini: geminiSetup,
  opencode: opencodeSetup,
  copilot: copilotSetup,
  'copilot-vscode': copilotVscodeSetup,
  'qwen-code': qwenCodeSetup,
  qwenpaw: qwenpawSetup,
  hermes: hermesSetup,
};
const REPOS = ['repo', 'repo', 'home/code/repo', 'home/code/repo', 'home/repo', 'home'];
const FOLDERS = ['web', 'packages', 'src', 'my app', '文档', '.hidden', 'v1.2'];
const STRAY_NAMES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'agents.md', 'AGENT.md', 'CONTEXT.md'];
const IMPORTED = ['docs/a.md', 'docs/b.md', 'docs/c.txt'];

function addGit({ dice, files, repo, chain }: Draft): void {
  if (dice.chance(70)) Object.assign(files, gitFiles(repo));
  // Some people keep their whole home in git.
  if (dice.chance(12)) Object.assign(files, gitFiles('home'));
  if (chain.length === 1 || !dice.chance(18)) return;
  const inner = dice.pick(chain.slice(1));
  if (dice.chance(60)) Object.assign(files, gitFiles(inner));
  else
    Object.assign(files, gitFiles('store'), { [`${inner}/.git`]: 'gitdir: {ROOT}/store/.git\n' });
}

function addInstructions({ dice, files, repo, above, chain, cwd }: Draft, places: Places): void {
  const [usual = '', ...others] = places.names;
  const usualChance = dice.pick([0, 50, 70, 90]);
  const inFolder = (folder: string): string[] =>
    [
      ...dice.some([usual], usualChance),
      ...dice.some(others, 22),
      ...dice.some(STRAY_NAMES, 7),
    ].map((name) => posix.join(folder, name));
  const folders = [...chain, ...dice.some([...above, `${repo}/other`, `${cwd}/below`], 30)];
  const paths = [...new Set([...dice.some(places.homeFiles, 45), ...folders.flatMap(inFolder)])];
  const longChance = dice.chance(30) ? 55 : 0;
  for (const path of paths) {
    if (dice.chance(2)) files[path] = null;
    else if (dice.chance(7)) {
      const target = dice.pick([...paths, `${repo}/docs/a.md`, 'outside.md', 'nowhere.md']);
      files[path] = { symlink: posix.relative(posix.dirname(path), target) };
    } else if (dice.chance(longChance)) files[path] = longText(dice, path, places.budget);
    else files[path] = instructionText(dice, path);
  }
  const imported = [repo, cwd].flatMap((folder) => IMPORTED.map((name) => `${folder}/${name}`));
  for (const path of dice.some([...imported, 'home/mine.md', 'outside.md'], 55)) {
    files[path] = instructionText(dice, path);
  }
}

/** A varied and unkind workspace, fixed by the harness and the seed. */
export function randomProbe(harness: string, seed: number, version?: string): Probe {
  const setup = SETUPS[harness];
  if (!setup) throw new Error(`No random workspaces for ${harness}.`);
  const dice = new Dice(`${harness} ${seed}`);
  const repo = dice.pick(REPOS);
  const above = repo.split('/').map((_, depth, names) => posix.join(...names.slice(0, depth)));
  let cwd = repo;
  const chain = [cwd, ...dice.times(0, 3, () => (cwd = `${cwd}/${dice.pick(FOLDERS)}`))];
  const draft: Draft = { dice, version, files: {}, env: {}, args: [], repo, above, chain, cwd };
  addGit(draft);
  const places = setup(draft);
  addInstructions(draft, places);
  addSkills(draft, places);
  places.finish?.();
  const { files, env, args } = draft;
  return {
    harness,
    files,
    cwd: draft.cwd,
    ...(Object.keys(env).length > 0 && { env }),
    ...(args.length > 0 && { args }),
  };
}
