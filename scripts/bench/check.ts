// Cold runs of `preamble check`.
import path from 'node:path';
import { CLI, ratioRow, sideBySide, type Bench, type Row, type Run } from './measure';
import { gatheredSkills, generatedSkills, makeProject } from './workspaces';

const READ_AND_PARSE = `
  const fs = require('fs'), yaml = require(${JSON.stringify(path.resolve('node_modules/yaml'))});
  for (const name of fs.readdirSync('.agents/skills')) {
    const text = fs.readFileSync('.agents/skills/' + name + '/SKILL.md', 'utf8');
    const block = /^---\\r?\\n([^]*?)\\r?\\n---/.exec(text);
    try { if (block) yaml.parse(block[1]); } catch {}
  }`;

function checkIn(cwd: string): Run {
  return { cwd, args: [CLI, 'check'] };
}

function agnixIn({ agnix }: Bench, cwd: string): Run[] {
  return agnix ? [{ program: agnix, cwd, args: ['--format', 'json', '.'] }] : [];
}

export function start(bench: Bench): Row[] {
  const cwd = makeProject(bench.folder('one'), generatedSkills(2).slice(1));
  const [ours = NaN, bare = NaN] = sideBySide(
    bench,
    [checkIn(cwd), { cwd, args: ['-e', '0'] }],
    21,
  );
  return [ratioRow('`check` of one skill, against `node -e 0`', ours, bare, 3)];
}

export function realRepositories(bench: Bench): Row[] {
  return bench.repositories.map((cwd) => {
    if (!bench.agnix) throw new Error('--repository needs --agnix.');
    const runs = [checkIn(cwd), { cwd, args: [CLI, '--version'] }, ...agnixIn(bench, cwd)];
    const [ours = NaN, start = NaN, peer = NaN] = sideBySide(bench, runs, 5);
    return ratioRow(
      `\`check\` of ${path.basename(cwd)}, less our start, against agnix`,
      ours - start,
      peer,
      1,
    );
  });
}

export function coldCheck(bench: Bench): Row[] {
  const skills = bench.skills ? gatheredSkills(bench.skills) : generatedSkills(924);
  const cwd = makeProject(bench.folder('cold'), skills);
  const runs = [checkIn(cwd), { cwd, args: ['-e', READ_AND_PARSE] }, ...agnixIn(bench, cwd)];
  const [ours = NaN, base = NaN, peer] = sideBySide(bench, runs, 5);
  const what = `\`check\` of ${skills.length} ${bench.skills ? 'real' : 'generated'} skills`;
  return [
    ...(peer ? [ratioRow(`${what}, against agnix`, ours, peer, 0.5)] : []),
    ratioRow(`${what}, against reading and parsing them`, ours, base, 3),
  ];
}
