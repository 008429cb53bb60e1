// Plugins and marketplaces, as people get them right and wrong.
import { gitFiles, ROOT, type Probe } from '../probe';
import { Dice } from './dice';

const SKILLS = [
  'skills/tides',
  'skills/Cargo',
  'skills/ops/berths',
  'extra/fuel',
  'extra/deep/tugs',
  '.claude-plugin/skills/pilots',
];
const SKILL_PATHS = [
  './extra',
  ['./extra/fuel', './missing'],
  ['./skills/tides'],
  ['./extra/deep/tugs/', './skills/ops'],
  'extra',
];

export function randomPlugins(harness: string, seed: number): Probe {
  const dice = new Dice(`${harness} plugins ${seed}`);
  const files = gitFiles('repo');
  let marks = 0;
  const described = (name: string): string =>
    `---\nname: ${name}\n${dice.chance(90) ? `description: Use when testing m${++marks}q.\n` : ''}---\nYou do the steps.\n`;
  const isMarket = dice.chance(50);
  const names = isMarket ? ['harbour', ...dice.some(['docks'], 50)] : ['kit'];
  const plugins = names.map((name, index) => {
    const source = isMarket && (index > 0 || dice.chance(60)) ? `./plugins/${name}` : './';
    const top = `kit/${source.slice(2)}`.replace(/\/$/, '');
    for (const folder of ['skills/winds', ...dice.some(SKILLS, 60)]) {
      const own = `${folder.replace(/.*\//, '').toLowerCase()}${index > 0 ? '-2' : dice.pick(['', '', '-x'])}`;
      files[`${top}/${folder}/SKILL.md`] = described(own);
    }
    // Codex turns commands into skills, which is not modelled.
    for (const path of dice.some(
      harness === 'codex' ? [] : ['commands/ship', 'commands/git/push', 'cmd/sail'],
      40,
    )) {
      files[`${top}/${path}${index}.md`] = `---\ndescription: Ships m${++marks}q.\n---\nShip it.\n`;
    }
    for (const path of dice.some(['agents/review', 'agents/ops/audit'], 40))
      files[`${top}/${path}.md`] = described(path.replace(/.*\//, ''));
    if (dice.chance(30)) files[`${top}/CLAUDE.md`] = `Follow rule m${++marks}q.\n`;
    const manifest = {
      name,
      ...(dice.chance(50) && { version: '1.2.0' }),
      ...(dice.chance(40) && { skills: dice.pick(SKILL_PATHS) }),
      ...(dice.chance(12) && harness !== 'codex' && { commands: './cmd' }),
    };
    const folder = harness === 'codex' && dice.chance(50) ? '.codex-plugin' : '.claude-plugin';
    if (!isMarket || dice.chance(80))
      files[`${top}/${folder}/plugin.json`] = dice.chance(94) ? JSON.stringify(manifest) : '{ bad';
    return { name, source, ...(dice.chance(25) && { skills: ['./skills/winds'] }) };
  });
  if (isMarket)
    files['kit/.claude-plugin/marketplace.json'] = JSON.stringify({
      name: 'port',
      owner: { name: 'Port' },
      plugins,
    });
  if (dice.chance(40))
    files[`repo/${harness === 'codex' ? '.agents' : '.claude'}/skills/winds/SKILL.md`] =
      described('winds');
  return { harness, files, cwd: 'repo', args: ['--install', `${ROOT}/kit`] };
}
