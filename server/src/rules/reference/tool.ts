import { HARNESSES } from '../../harnesses';
import { hasTool, toolMeantBy } from '../../harnesses/kit/tools';
import { joined, msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { didYouMeanAny } from '../../model/candidates';
import type { Report } from '../../model/finding';
import type { Toolset } from '../../model/harness';
import { idsOf, titlesOf } from '../../model/run';
import { Certainty, mentionsOf } from '../../syntax/mentions';
import { inFile, withFields } from '../example';
import type { Rule, RuleContext } from '../rule';
import { isForOthers, proseOf } from '../shared/prose';
import { reportsOf } from '../shared/reports';

const FIELDS = ['name: review', 'description: Use when a change needs review.'];
/** An MCP server's tools are in snake case too, so such a name must be unlike any of theirs. */
const ONLY_A_HARNESS = /^[A-Z][a-z]+[A-Z]|^(?:apply_patch|run_shell_command|run_in_terminal)$/;

export const referenceTool: Rule = {
  id: 'reference/tool',
  severities: ['error', 'warning'],
  example: inFile(
    '.claude/agents/review.md',
    `${withFields(...FIELDS, 'tools: Read, Shell')}You review changes.`,
    `${withFields(...FIELDS, 'tools: Read, Bash')}You review changes.`,
  ),
  explain: () => ({
    what: t(
      "A file names a tool that the harness does not have, or a subagent's text orders one that its own `tools` leaves out.",
    ),
    why: t(
      'Each harness has its own names. Most pass over an unknown one in silence, and Gemini CLI drops the subagent. Wildcards and the tools of MCP servers are not checked.',
    ),
    fix: t("Use the harness's own name, or allow the tool."),
  }),
  check: (context) => [...reportsOf(context.losses, 'tool-name'), ...othersTools(context)],
};

/** A model that is told of `TodoWrite` finds `todowrite`. */
function knows(tools: Toolset, name: string): boolean {
  return hasTool(tools, name) || hasTool(tools, name.toLowerCase());
}

/** Orders to use another harness's tool, in a text that no harness with that tool reads. */
function othersTools(context: RuleContext): Report[] {
  const file = proseOf(context);
  const readers = context.fates.filter(({ part }) => part.status !== 'unseen');
  const fates = readers.filter(({ harness }) => context.inUse.some((each) => each === harness));
  if (!file || fates.length === 0 || isForOthers(context)) return [];
  const orders = mentionsOf(file, 'orderedTool').filter(
    (each) =>
      ONLY_A_HARNESS.test(each.target) &&
      HARNESSES.some(({ tools }) => tools?.names.has(each.target)) &&
      readers.every(({ harness: { tools } }) => tools && !knows(tools, each.target)) &&
      each.certainty >= Certainty.likely,
  );
  return distinctBy(orders, ({ target }) => target).map((order) => {
    const at = file.at(order);
    const [meant, ...others] = new Set(
      fates.map(({ harness: { tools } }) => tools && toolMeantBy(tools, order.target)),
    );
    const { advice, fixes } = didYouMeanAny(at, meant && others.length === 0 ? [meant] : []);
    const message = joined(
      msg('There is no tool `{0}` in {1}.', order.target, titlesOf(fates)),
      advice ?? msg('Say what to do, and not with which tool.'),
    );
    return { at, severity: 'warning', message, harnesses: idsOf(fates), fixes };
  });
}
