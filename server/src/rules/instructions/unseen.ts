import { reasonOf } from '../../model/assembly';
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import { listOf, sentences, t } from '../../i18n';
import type { Report, Rule, RuleContext } from '../rule';
import { usualNameFor } from '../../engine/instruction-names';
import { moving } from '../shared/reports';
import { PROJECT_FOLDERS } from '../../engine/skill-place';

export const instructionsUnseen: Rule = {
  id: 'instructions/unseen',
  severities: ['warning'],
  example: { bad: '.codex/AGENTS.md', good: 'AGENTS.md' },
  explain: () => ({
    what: t('A file is meant as instructions, and no harness that applies reads it.'),
    why: t('Harnesses look for exact names in a few places, and pass over the rest in silence.'),
    fix: t('Rename or move it.'),
  }),
  check(context) {
    const { file, kind, fates, harnesses } = context;
    if (!file || kind !== 'instructions' || harnesses.length === 0) return [];
    if (fates.some(({ part }) => part.status !== 'unseen')) return [];
    const found = explain(context);
    if (!found) return [];
    const lead = t('{0} will never read this file.', listOf(harnesses.map(({ title }) => title)));
    return [
      {
        at: file.firstLine(),
        severity: 'warning',
        message: sentences(lead, found.message),
        harnesses: harnesses.map(({ id }) => id),
        fixes: found.fixes,
      },
    ];
  },
};

/** Nothing where the name alone does not show that the file was meant to be read. */
function explain(context: RuleContext): Pick<Report, 'message' | 'fixes'> | undefined {
  const { path, fates, harnesses } = context;
  const [name, folder] = [paths.basename(path), paths.dirname(path)];
  const show = (place: string): string => paths.display(place, context);
  const stated = fates.map(({ part }) => reasonOf(part)).find(Boolean);
  if (stated) return { message: stated };
  const usual = usualNameFor(name) ?? name;
  if (usual !== name) {
    const message = t('It must be named exactly `{0}`. Rename it.', usual);
    return { message, fixes: moving(context, path, paths.child(folder, usual)) };
  }
  const isRead = harnesses.some(({ instructionNames }) => instructionNames.includes(name));
  if (isRead && PROJECT_FOLDERS.has(paths.basename(folder)) && paths.isWithin(context.root, path)) {
    const to = paths.child(paths.dirname(folder), name);
    const message = t(
      '`{0}` is not searched for it. Move its text to `{1}`.',
      show(folder),
      show(to),
    );
    return { message, fixes: moving(context, path, to) };
  }
  const owners = HARNESSES.filter((harness) => harness.isMarkedBy(new Set([name])));
  if (isRead || owners.length === 0 || !paths.isWithin(context.root, path)) return undefined;
  const titles = listOf(owners.map(({ title }) => title));
  return {
    message: t('`{0}` is read by {1}. Add it to `harnesses`, or rename the file.', name, titles),
  };
}
