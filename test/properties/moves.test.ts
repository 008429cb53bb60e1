import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textIn } from '../../server/src/model/assembly';
import { following } from '../features/editing/following';
import { at, skill } from '../support/workspace';

/** Each uses a name that is renamed, or a path that moves, and means something else. */
const DECOYS = [
  'Probe GET /health before a release.',
  'The `/deploy` route answers with 200.',
  'Run `echo $health $deploy $shipper` to see the variables.',
  '```sh\nexport health=1\ncat "$OUT/docs/ports.md"\n```',
  'Give a skill one word, e.g. the `health` skill.',
  "```ts\nimport { tide } from './src/tides.ts';\n```",
  'The old copy is at https://example.com/docs/ports.md now.',
  'Mail shipper@example.com, or ask the deploy team about their health.',
];
const MENTIONS = [
  'Ask the `health` skill.',
  'Run `/health`, then run `/deploy`.',
  'Hand it to the `shipper` subagent.',
  '```\nAgent(subagent_type="shipper")\n```',
  '```sh\nsh .claude/skills/health/scripts/probe.sh --all\n```',
  'Read [the ports](docs/ports.md#dover).',
  'Keep `src/tides.ts` small.',
  'The steps are in `.claude/skills/health/SKILL.md`.',
];
const SKILL = '.claude/skills/health';
const FILES = ['docs/ports.md', 'docs/style.md', 'src/tides.ts', 'parts/tone.md', 'main.system.md'];
const FOLDERS = ['docs', 'src', 'parts'];
const NAMED = [SKILL, '.claude/commands/deploy.md', '.claude/agents/shipper.md'];

const project = fc.record({
  lines: fc.shuffledSubarray([...DECOYS, ...MENTIONS], { minLength: 12 }),
  eol: fc.constantFrom('\n', '\r\n'),
  steps: fc.array(
    fc.record({
      thing: fc.constantFrom(...FILES, ...FOLDERS, ...NAMED),
      folder: fc.constantFrom('', 'sea/', 'sea charts/', 'a/b (old)/', '海图/'),
      name: fc.constantFrom('ebb', 'ebb tide', 'ebb(1)', 'ebb #1', '潮汐'),
      inExplorer: fc.boolean(),
    }),
    { minLength: 1, maxLength: 4 },
  ),
});

function filesOf(lines: readonly string[]) {
  return {
    'CLAUDE.md': `${lines.join('\n\n')}\n\n@docs/style.md\n`,
    [`${SKILL}/SKILL.md`]: `${skill('health', 'Use for outages.', 'context: fork\nagent: shipper\n')}Run \`sh \${CLAUDE_SKILL_DIR}/scripts/probe.sh\`. See [ports](../../../docs/ports.md).\n`,
    [`${SKILL}/scripts/probe.sh`]: 'date\n',
    '.claude/commands/deploy.md': skill('deploy', 'Use for releases.'),
    '.claude/agents/shipper.md': skill('shipper', 'Use for parcels.', 'skills: [health]\n'),
    'docs/style.md': 'Write plainly. See [the code](../src/tides.ts).\n\n@ports.md\n',
    'docs/ports.md': 'Dover is a port.\n',
    'src/tides.ts': 'export {};\n',
    'main.system.md': '---\ninclude: [parts/tone.md]\n---\nYou keep the tides.\n',
    'parts/tone.md': 'Be calm.\n',
  };
}

test('after any moves and renames all is reached, nothing is reported, and no decoy has changed', () => {
  const property = fc.property(project, ({ lines, eol, steps }) => {
    const entries = Object.entries(filesOf(lines)).map(([path, text]) => [
      path,
      text.replaceAll('\n', eol),
    ]);
    const memory = following(Object.fromEntries(entries), { harnesses: ['claude-code'] });
    const places = new Map([...FILES, ...FOLDERS, ...NAMED].map((path) => [path, path]));
    const moved = (from: string, to: string) => {
      for (const [thing, path] of places)
        if (`${path}/`.startsWith(`${from}/`)) places.set(thing, to + path.slice(from.length));
    };
    for (const [index, { thing, folder, name, inExplorer }] of steps.entries()) {
      const from = places.get(thing)!;
      const ending = /(?:\.system)?\.\w+$/.exec(thing)?.[0] ?? '';
      // Claude Code has no way to import a path with a `#`.
      const own = `${thing.startsWith('docs') ? name.replace('#', '') : name}-${index}`;
      const to = NAMED.includes(thing)
        ? from.replace(/[^/]*$/, `flood-${index}${ending}`)
        : folder + own + ending;
      if (!NAMED.includes(thing) || (inExplorer && !thing.includes('agents')))
        memory.move(from, to);
      else memory.rename(ending ? from : `${from}/SKILL.md`, `flood-${index}`);
      moved(from, to);
    }

    expect(memory.allFindings().map(({ message }) => message)).toEqual([]);
    const after = memory.read('CLAUDE.md').replaceAll('\r', '').split('\n\n');
    const isStale = (line: string) =>
      [...places].some(([thing, path]) => {
        const old = NAMED.includes(thing) ? /(\w+)(?:\.md)?$/.exec(thing)![1]! : thing;
        return path !== thing && !FOLDERS.includes(thing) && line.includes(old);
      });
    for (const [index, line] of lines.entries()) {
      if (DECOYS.includes(line) || !isStale(line)) expect(after[index]).toBe(line);
      else expect(after[index]).not.toSatisfy(isStale);
    }
    const sent = textIn(memory.assemble('claude-code'), 'instructions');
    expect(sent).toMatch(/Write plainly[^]*Dover is a port/);
    const options = { file: at(places.get('main.system.md')!) };
    expect(textIn(memory.assemble('prompt', { options }), 'system')).toContain('Be calm.');
  });
  fc.assert(property, { seed: 27, numRuns: 60 });
});
