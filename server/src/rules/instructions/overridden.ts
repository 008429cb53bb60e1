import { msg, t } from '../../i18n';
import { appending, type Cause } from '../../model/cause';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { reportsOf } from '../shared/reports';

export const instructionsOverridden: Rule = {
  id: 'instructions/overridden',
  severities: ['warning'],
  readsProject: true,
  example: inFile('CLAUDE.md', 'Reply briefly.', '@AGENTS.md\n\nReply briefly.', {
    'AGENTS.md': 'Run the tests.',
  }),
  explain: () => ({
    what: t(
      'An instruction file is hidden by another, which has other text and does not import it.',
    ),
    why: t('Some harnesses read only the first of several names that they find.'),
    fix: t(
      'Import it from the winner, or merge the two. Neither is offered where another harness of the project would then get the text twice.',
    ),
  }),
  // Each winner is a finding of its own, since the advice for one is wrong for another.
  check: (context) =>
    reportsOf(
      context.losses.map((loss) => ({ ...loss, cause: withTriedAdvice(context, loss.cause) })),
      'hidden',
    ),
};

/** A harness advises for itself alone. Its advice is a fix, or else to copy the text into the winner. */
function withTriedAdvice({ file, files, harmsOf }: RuleContext, cause: Cause): Cause {
  const [link] = cause.code === 'hidden' ? (cause.related ?? []) : [];
  const winner = link && files.tryRead(link.at.path);
  if (!file || !winner?.text.trim()) return cause;
  const [harm] = harmsOf(cause.fixes?.[0] ?? { edits: [appending(winner, [file.text])] });
  if (!harm) return cause;
  const advice =
    harm.kind === 'repeat'
      ? msg(
          'Run `preamble unify`: an import or a copy would make {0} send the text twice.',
          harm.harness.title,
        )
      : msg(
          'Run `preamble unify`: an import or a copy would make {0} lose other text.',
          harm.harness.title,
        );
  return { ...cause, advice };
}
