import { test } from 'vitest';
import { skill } from '../support/workspace';
import { startSession } from './session';

const [SKILL, GUIDE] = ['SKILL.md', 'references/guide.md'].map(
  (name) => `.agents/skills/tides/${name}`,
) as [string, string];
const FILES = {
  [SKILL]: `${skill('tides')}Read \`references/guide.md\`.`,
  [GUIDE]: 'See [the ports](ports.md).',
};

test('an open file of a skill gets its findings for as long as the skill leads to it', async () => {
  const { open, changeOnDisk, expectRules } = await startSession(FILES);
  await open(GUIDE);
  await expectRules(GUIDE, ['skill/broken-link']);
  await changeOnDisk(SKILL, skill('tides'));
  await expectRules(GUIDE, []);
});

test('a closed one gets them while the skill is open', async () => {
  const { open, changeOnDisk, expectRules } = await startSession(FILES);
  await open(SKILL);
  await expectRules(GUIDE, ['skill/broken-link']);
  await changeOnDisk('.agents/skills/tides/references/ports.md', 'Dover.');
  await expectRules(GUIDE, []);
});
