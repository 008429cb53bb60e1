import { expect, test } from 'vitest';
import { repository } from '../support/repository';
import { skill } from '../support/workspace';

const ENV = { env: { PATH: process.env.PATH! } };
const code = (name: string) => `export const ${name} = 1;\n`.repeat(20);

function advised(box: ReturnType<typeof repository>, ...targets: string[]): string[] {
  const { findings } = box.json(['check', ...targets], ENV);
  return findings.map(({ message }: { message: string }) => /mean `(.*)`/.exec(message)?.[1]);
}

test("the fix is git's own rename, from the moment that it is staged and through later ones", () => {
  const box = repository({
    'AGENTS.md': 'See `src/money.ts`, `net/` and `transport.go`.',
    'src/money.ts': code('money'),
    'net/transport.go': code('transport'),
  });
  box.git('mv', 'src/money.ts', 'src/金额.ts');
  box.git('mv', 'net', 'wire');
  expect(advised(box)).toEqual(['src/金额.ts', 'wire/']);
  box.git('commit', '-qm', 'Move them');
  box.git('mv', 'src/金额.ts', 'src/cash.ts');
  box.git('mv', 'wire/transport.go', 'wire/link.go');
  box.git('commit', '-qm', 'Move them again');
  expect(advised(box)).toEqual(['src/cash.ts', 'wire/', 'link.go']);
});

test('a bundled file can be named to be checked, and follows a rename too', () => {
  const folder = '.agents/skills/tides';
  const box = repository({
    [`${folder}/SKILL.md`]: `${skill('tides')}Read references/guide.md.`,
    [`${folder}/references/guide.md`]: 'Run `scripts/plot.py`.',
    [`${folder}/scripts/plot.py`]: code('plot'),
  });
  box.git('mv', `${folder}/scripts/plot.py`, `${folder}/scripts/draw.py`);
  expect(advised(box, `${folder}/references/guide.md`)).toEqual(['scripts/draw.py']);
});

test('a name that left the code long ago is found', () => {
  const box = repository({ 'AGENTS.md': 'Call `readTides`.', 'a.ts': code('readTides') });
  for (let step = 0; step < 32; step++) {
    box.write('a.ts', code(`loadTides${step}`));
    box.git('commit', '-qam', 'Change it');
  }
  expect(box.json(['check'], ENV).findings).toMatchObject([{ rule: 'reference/code' }]);
});

test('a command that is gone is missed, also where the others have since moved', () => {
  const box = repository({
    '.claude/commands/sea/tide-chart.md': 'Chart it.',
    '.claude/skills/berths/SKILL.md': skill('berths'),
    'CLAUDE.md': 'Then `/tide-chart` and `/port-list`.',
  });
  box.git('rm', '-rq', '.claude/commands');
  expect(box.json(['check'], ENV).findings).toMatchObject([{ rule: 'reference/name' }]);
});
