import { expect, test } from 'vitest';
import { repository } from '../../support/repository';
import { skill } from '../../support/workspace';

const FOLDER = '.agents/skills/tides';

function withBundle() {
  return repository({
    [`${FOLDER}/SKILL.md`]: `${skill('tides')}Read [the guide](guide.md).`,
    [`${FOLDER}/guide.md`]: 'Run `python scripts/plot.py`.',
    [`${FOLDER}/scripts/plot.py`]: 'plot()',
    [`${FOLDER}/scripts/unnamed.py`]: 'pass',
  });
}

test('a deleted file that the skill still names is lost, also through another of its files', () => {
  const box = withBundle();
  box.remove(`${FOLDER}/scripts`);
  expect(box.changes()).toEqual([`lost ${FOLDER}/scripts/plot.py -6`]);
  expect(box.diff().losses).toBe(1);
});

test('one that goes along with its mention is no loss', () => {
  const box = withBundle();
  box.remove(`${FOLDER}/scripts`);
  box.write(`${FOLDER}/guide.md`, 'Plot it by hand, since `scripts/plot.py` was removed.');
  expect(box.diff().losses).toBe(0);
});
