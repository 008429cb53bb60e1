import { historyGapOf, wasInGit } from '../../files/git';
import { isGitIgnored } from '../../files/git-ignore';
import * as paths from '../../files/paths';
import { excerpt, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { Certainty, mentionsOf } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { staleReport, isForOthers, proseOf, skipWithoutHistory } from '../shared/prose';
import { skillOf } from '../shared/skill';

/** Names that many folders have, so that finding one elsewhere proves no move. */
const COMMON =
  /^(?:index|main|readme|skill|agents|claude|config|settings|package|utils?|types|mod|lib|app|__init__|plugin|test|setup)\./i;
const SAME_FILE = [
  ['.js', '.ts', '.tsx', '.jsx', '.mjs', '.mts'],
  ['.yml', '.yaml'],
  ['.md', '.mdx'],
];

export const referencePath: Rule = {
  id: 'reference/path',
  severities: ['warning'],
  readsProject: true,
  example: inFile(
    'AGENTS.md',
    'Samples are in `data/tides.csv`.',
    'Samples are in `data/2026/tides.csv`.',
    {
      'data/2026/tides.csv': 'Dover',
    },
  ),
  explain: () => ({
    what: t('A path in a link or a code span is gone.'),
    why: t(
      'The model looks for it in vain. It is reported only with evidence: the path was once in git, or its folder exists and the file has plainly moved.',
    ),
    fix: t('Point it at the nearest file that exists.'),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file) return [];
    // A skill's links are another rule's.
    const links = skillOf(context) ? [] : mentionsOf(file, 'link');
    const quoted = mentionsOf(file, 'quotedPath').filter(
      (each) => each.wording >= Certainty.likely,
    );
    const mentions = [...links, ...quoted];
    const all = mentions.length === 0 ? [] : context.bases();
    const bases = all.slice(0, isForOthers(context) ? 1 : undefined);
    return mentions.flatMap((mention, index): Report[] => {
      const isLink = index < links.length;
      if (all.some((base) => context.files.exists(paths.resolve(base, mention.target)))) return [];
      if (!isLink && mention.isHedged) return [];
      const gone = evidenceOf(context, mention.target, isLink, bases);
      if (!gone || mention.certainty < Certainty.possible) return [];
      if (gone === 'unproven') {
        skipWithoutHistory(context);
        return [];
      }
      const at = file.at(mention);
      const meant = gone.meant.map((each) => (isLink ? each.replaceAll(' ', '%20') : each));
      const fault = gone.wasInGit
        ? msg('`{0}` no longer exists.', excerpt(mention.target))
        : msg('`{0}` does not exist.', excerpt(mention.target));
      return [staleReport(context, at, fault, meant, msg('Correct the path, or remove it.'))];
    });
  },
};

function evidenceOf(
  context: RuleContext,
  path: string,
  isLink: boolean,
  bases: readonly string[],
): { wasInGit: boolean; meant: string[] } | 'unproven' | undefined {
  const { files, root } = context;
  const tail = `/${path.replace(/^(?:\.\.?\/)+|\/$/g, '')}`;
  const name = paths.basename(tail);
  const holders = context.foldersWith(name);
  const above = tail.slice(0, -name.length - 1).replaceAll('/', paths.separatorOf(root));
  // Text often gives a path from a package that it has named before.
  if (!isLink && holders.some((folder) => folder.endsWith(above))) return undefined;
  for (const base of isLink ? bases.slice(0, 1).concat(root) : bases) {
    const target = paths.resolve(base, path);
    const folder = paths.dirname(target);
    if (!paths.isWithin(root, target)) continue;
    const wasThere = wasInGit(files, target);
    if (!wasThere && !files.isFolder(folder)) continue;
    const extension = paths.extname(name);
    const retyped = (SAME_FILE.find((group) => group.includes(extension)) ?? [])
      .map((other) => target.slice(0, -extension.length) + other)
      .filter((other) => files.isFile(other));
    const [holder, second] = extension && !COMMON.test(name) ? holders : [];
    const only = holder && !second ? paths.child(holder, name) : undefined;
    const isNear = (other: string): boolean =>
      isLink || paths.isWithin(paths.dirname(folder), other);
    if (!wasThere && retyped.length === 0 && !(only && isNear(only))) continue;
    if (isGitIgnored(files, target, !extension)) return undefined;
    const found = retyped.length > 0 || !only ? retyped : [only];
    return { wasInGit: wasThere, meant: found.map((each) => paths.relativePosix(base, each)) };
  }
  return historyGapOf(files, root) && 'unproven';
}
