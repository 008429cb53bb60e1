import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check } from '../check';
import { checkBody, CLAUDE } from '../inputs';

test.each(['\n', '\r\n'])('a parameter of a script is escaped, with %j', (eol) => {
  const text = `${skill('tides')}\`\`\`sh\nport() {\n  echo $1 $2\n}\n\`\`\`\n`;
  const result = check({ [CLAUDE]: text.replaceAll('\n', eol) });
  expect(result.found).toEqual(['body/argument warning [claude-code] «$1»']);
  expect(result.fix('body/argument')).toMatchObject({
    text: text.replace('$1 $2', '\\$1 \\$2').replaceAll('\n', eol),
    left: [],
  });
});

test.each([
  'Fix issue $1.',
  'It costs $1.50, $1,000 or US$5.',
  "Run `awk '{print $1}'`.",
  'Keep \\$1.',
])('it is silent on %s', (body) => expect(checkBody(body).found).toEqual([]));

test('a price or an awk field that Claude Code does not spare is reported', () => {
  expect(checkBody('It costs $5/month.').rules).toEqual(['body/argument']);
  expect(checkBody("Run `awk '{s+=$1}'`.").rules).toEqual(['body/argument']);
});
