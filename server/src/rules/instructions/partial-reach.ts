import * as paths from '../../files/paths';
import { joined, listOf, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import type { Rule } from '../rule';

const MOST_RELATED = 20;
const CONFIG = { 'preamble.yaml': 'harnesses: [codex, claude-code]' };

export const instructionsPartialReach: Rule = {
  id: 'instructions/partial-reach',
  severities: ['warning', 'info'],
  readsProject: true,
  example: {
    bad: { ...CONFIG, 'CLAUDE.md': 'Run the tests.' },
    good: { ...CONFIG, 'AGENTS.md': 'Run the tests.' },
  },
  explain: () => ({
    what: t(
      "An instruction file, a rule or a skill reaches some of the project's harnesses and not the others.",
    ),
    why: t(
      'The agents then work by different rules. It is a warning where `harnesses` names them. A folder of such files has one finding, and a copy that the others get counts as the file.',
    ),
    fix: t('Run `preamble unify`, or switch the rule off for a file that is meant for one agent.'),
  }),
  check({ file, files, root, home, harnesses, areNamed, partialReach }): Report[] {
    const found = file && partialReach();
    if (!found) return [];
    const [reaches = '', misses = ''] = [found.reaches, found.misses].map((ids) =>
      listOf(harnesses.filter(({ id }) => ids.includes(id)).map(({ title }) => title)),
    );
    const display = (path: string): string => paths.display(path, { root, home });
    const { folder, isPointedTo } = found;
    const [, ...others] = found.files;
    const loss =
      folder && others.length > 0
        ? msg(
            '{3} will not get {0} files in `{1}` that reach {2}.',
            found.files.length,
            display(folder),
            reaches,
            misses,
          )
        : msg('{1} will not get this file, which reaches {0}.', reaches, misses);
    const advice = isPointedTo
      ? msg('There the model is only given the path, and may not read the text.')
      : msg('Run `preamble unify` to plan a layout that reaches them all.');
    const related = others.slice(0, MOST_RELATED).flatMap((path) => {
      const at = files.tryRead(path)?.firstLine();
      return at ? { at, label: display(path) } : [];
    });
    return [
      {
        at: file.firstLine(),
        severity: areNamed && !isPointedTo ? 'warning' : 'info',
        message: joined(loss, advice),
        harnesses: found.misses,
        size: found.files.length,
        related,
      },
    ];
  },
};
