import { expect, test } from 'vitest';
import { memoryWorkspace } from '../../support/workspace';
import { withFields } from '../check';

const malformed = (body: string) => {
  const { findings, textAt } = memoryWorkspace({
    'prompt.md': withFields(
      'variables: {customer: , order_id: , b: }',
      `<<customer>>\n\n${body}\n`,
    ),
  });
  return findings('prompt.md')
    .filter(({ rule }) => rule === 'template/malformed')
    .map(({ at, severity, fixes: [fix] }) => [
      severity,
      textAt(at),
      fix?.edits[0]?.text,
      fix?.safe,
    ]);
};

test.each([
  ['<<customer>', '<<customer>>', true],
  ['<< customer >', '<<customer>>', true],
  ['<<custmer>', '<<customer>>', false],
  ['<<visitor>', '<<visitor>>', false],
  ['<<customer name>>', '<<customer_name>>', false],
  ['<< order id >>', '<<order_id>>', false],
  ['<customer>>', '<<customer>>', false],
  ['<<customer', '<<customer>>', false],
  ['《《customer》》', '<<customer>>', false],
])('%s gets a warning', (typed, meant, safe) => {
  expect(malformed(`Thank ${typed}.`)).toEqual([['warning', typed, meant, safe]]);
});

test.each([
  'cat <<EOF > out',
  'cat <<EOF> out',
  "cat <<'EOF' >> out",
  'cat <<-EOF',
  'python <<EOF script>> log',
  '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> customer',
  'a << b > c, 1<<shift>0, x << b and y >> z, a<<b, a << b',
  'A <<use case>> and a <<value object>>',
  'List<Map<customer>> and <customer>Ann</customer>',
  '`<<customer>` and \\<<customer>',
  '```\n<<customer name>>\n```',
])('%s gets none', (text) => expect(malformed(text)).toEqual([]));
