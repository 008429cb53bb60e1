import { movableHome, type Draft, type Setup } from './draft';

const NAMES = ['AGENTS.md', 'SOUL.md', 'PROFILE.md', 'MEMORY.md', 'notes/style.md'];
const BLOCKS = [
  '<!-- heartbeat:start -->\nOn each beat.\n<!-- heartbeat:end -->',
  '<!-- memory:start -->\nRemember this.\n<!-- memory:end -->\nAfter the block.',
  '<!-- heartbeat:start -->\nNever closed.',
  '<!-- heartbeat:end -->',
  '<!--memory:start-->Misspelt.<!--memory:end-->',
];
const REQUIRES = [
  '{bins: [sh]}',
  '{bins: [sh, no-such-program]}',
  '{bins: [python]}',
  '[sh]',
  '[no-such-program]',
  '{env: [HOME]}',
  '{env: [TIDES_KEY]}',
  '{env: [TIDES_KEY], config: [browser.enabled]}',
  '{mcp: [sea]}',
  '{anyBins: [no-such-program]}',
  '{bins: sh}',
  '{bins: [{tool: jq}]}',
  '{env: }',
  'sh',
  'null',
];
const NESTINGS = [
  'requires: %',
  'metadata:\n  requires: %',
  ...['openclaw', 'qwenpaw', 'clawdbot', 'other'].map(
    (top) => `metadata:\n  ${top}:\n    requires: %`,
  ),
];

function addRequirements({ dice, files, cwd }: Draft, home: string): void {
  for (let index = dice.between(0, 5); index > 0; index--) {
    const requires = dice.pick(NESTINGS).replace('%', dice.pick(REQUIRES));
    const name = dice.pick([`needs-${index}`, `needs-${index}`, 'tides']);
    files[`${cwd}/skills/needs-${index}/SKILL.md`] =
      `---\nname: ${name}\ndescription: Use for need ${index}.\n${requires}\n---\nStep ${index}.\n`;
  }
  if (dice.chance(30))
    files[`${home}/.env`] =
      `${dice.pick(['', 'export ', '# '])}TIDES_KEY=${dice.pick(['1', '"a b"', ''])}\n`;
  if (dice.chance(50)) {
    files[`${cwd}/drivers/mcp/sea.yaml`] =
      `name: sea\nprotocol: mcp\nenabled: ${dice.chance(60)}\nendpoint:\n  transport: stdio\n  command: "true"\n`;
  }
}

/** An entry for most folders of `skills`, few of them plain. */
function addManifest({ dice, files, cwd }: Draft): void {
  const top = `${cwd}/skills/`;
  const below = Object.keys(files).filter((path) => path.startsWith(top));
  const folders = new Set(below.map((path) => path.slice(top.length).split('/')[0]));
  const entry = (): object => ({
    enabled: dice.chance(85) || dice.pick([false, false, 'no', 0, null]),
    ...(dice.chance(20) && { preload: dice.pick([true, true, true, false, 'true']) }),
    ...(dice.chance(20) && { channels: dice.pick([['all'], ['console'], ['discord'], []]) }),
    ...(dice.chance(20) && { config: { TIDES_KEY: dice.pick(['key', '']) } }),
  });
  const skills = Object.fromEntries(
    dice.some([...folders, 'gone'], 92).map((name) => [name, entry()]),
  );
  files[`${cwd}/skill.json`] = JSON.stringify({ skills }, null, 2) + (dice.chance(4) ? ',' : '');
}

/** QwenPaw works in a workspace of its home, and in no project. */
export const qwenpawSetup: Setup = (draft) => {
  const { dice, files } = draft;
  const usual = dice.chance(12) ? 'home/.copaw' : 'home/.qwenpaw';
  const home = movableHome(draft, 'QWENPAW_WORKING_DIR', usual);
  const cwd = `${home}/workspaces/default`;
  Object.assign(draft, { repo: cwd, cwd, chain: [cwd], above: [`${home}/workspaces`] });
  if (dice.chance(65)) {
    const listed = dice.some([...NAMES, '../AGENTS.md', './SOUL.md', 'gone.md'], 65);
    files[`${cwd}/agent.json`] = JSON.stringify({
      id: 'default',
      name: 'Default',
      channels: {},
      ...(dice.chance(55) && { system_prompt_files: dice.chance(30) ? listed.reverse() : listed }),
      ...(dice.chance(50) && { heartbeat: { enabled: dice.pick([true, true, false, 'yes']) } }),
    });
  }
  addRequirements(draft, home);
  return {
    names: [...NAMES, 'SOUL.md', 'PROFILE.md', 'agents/SOUL.md'],
    homeFiles: [`${cwd}/AGENTS.md`, `${cwd}/SOUL.md`],
    skillRoots: ['skills'],
    homeSkillRoots: [],
    budget: 20_000,
    finish() {
      for (const path of NAMES.map((name) => `${cwd}/${name}`)) {
        const text = files[path];
        if (typeof text === 'string') files[path] = [text, ...dice.some(BLOCKS, 22)].join('\n');
      }
      addManifest(draft);
    },
  };
};
