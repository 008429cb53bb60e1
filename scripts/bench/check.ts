// Cold runs of `preamble check`.
import path from 'node:path';
import { parseDocument } from 'yaml';
import { CLI, ms, runOnce, sideBySide, times, type Bench, type NodeRun, type Row } from './measure';
import { gatheredSkills, generatedSkills, makeProject, renamedCopies } from './workspaces';

const READ_AND_PARSE = `
  const fs = require('fs'), yaml = require(${JSON.stringify(path.resolve('node_modules/yaml'))});
  for (const name of fs.readdirSync('.agents/skills')) {
    const text = fs.readFileSync('.agents/skills/' + name + '/SKILL.md', 'utf8');
    const block = /^---\\r?\\n([^]*?)\\r?\\n---/.exec(text);
    try { if (block) yaml.parse(block[1]); } catch {}
  }`;

function checkIn(cwd: string, ...more: string[]): NodeRun {
  return { cwd, args: [CLI, 'check', ...more] };
}

/** One skill whose frontmatter does not parse stops claude-code-lint's whole run. */
function peerAccepts([, text]: [string, string]): boolean {
  const block = /^---\r?\n([^]*?)\r?\n---/.exec(text)?.[1] ?? '';
  return parseDocument(block).errors.length === 0;
}

export function coldCheck(bench: Bench): Row[] {
  const skills = bench.skills ? gatheredSkills(bench.skills) : generatedSkills(924);
  const cwd = makeProject(bench.folder('cold'), skills);
  const runs = [checkIn(cwd), { cwd, args: ['-e', READ_AND_PARSE] }];
  const [ours = NaN, base = NaN] = sideBySide(bench, runs, 15);
  const what = `cold \`check\` of ${skills.length} ${bench.skills ? 'real' : 'generated'} skills`;
  const rows = [
    {
      what: `${what}, against reading and parsing them`,
      measured: `${ms(ours)} against ${ms(base)}, ${times(ours, base)}`,
      target: 'at most 2×',
      holds: ours <= 2 * base,
    },
  ];
  if (!bench.peer) return rows;
  const accepted = skills.filter(peerAccepts);
  const forClaude = makeProject(bench.folder('peer'), accepted, '.claude/skills');
  const peerRun = { cwd: forClaude, args: [bench.peer, 'validate-skills'] };
  const [here = NaN, peer = NaN] = sideBySide(bench, [checkIn(forClaude), peerRun], 5);
  const measured = `${ms(here)} against ${ms(peer)}`;
  const against = `the ${accepted.length} that claude-code-lint accepts, against it`;
  return [...rows, { what: against, measured, target: 'twice as fast', holds: 2 * here <= peer }];
}

export function scaling(bench: Bench): Row[] {
  const real = bench.skills && gatheredSkills(bench.skills);
  const run = (count: number): NodeRun =>
    checkIn(
      makeProject(
        bench.folder(`scale-${count}`),
        real ? renamedCopies(real, count) : generatedSkills(count),
      ),
    );
  const large = run(10_000);
  const [many = NaN, few = NaN] = sideBySide(bench, [large, run(1000)], 3);
  const { megabytes } = runOnce(bench, large);
  return [
    {
      what: `\`check\` of 10,000 ${real ? 'copies of real' : 'generated'} skills, against 1,000`,
      measured: `${ms(many)} against ${ms(few)}, ${times(many, few)}; ${megabytes} MB`,
      target: 'at most 11×; under 400 MB',
      holds: many <= 11 * few && megabytes < 400,
    },
  ];
}
