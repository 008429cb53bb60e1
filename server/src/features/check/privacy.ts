import { externalNote, isExternal, type Project } from '../../engine';
import { currentWithholding, sentences } from '../../i18n';
import { fixesOf, type Finding } from '../../model/finding';

/** Its message withholds external text by itself. Its labels and fixes could still carry some. */
export function withheld(project: Project, finding: Finding): Finding {
  const withhold = currentWithholding();
  if (!withhold) return finding;
  const { at, message } = finding;
  const related = finding.related.map((link) => ({ ...link, label: withhold(link.label) }));
  const labelled = { ...finding, related, suggest: () => [] };
  if (isExternal(project, at.path)) {
    const noted = sentences(message, externalNote(project, at.path));
    return { ...labelled, message: noted, fixes: [], isExternal: true };
  }
  const own = fixesOf(finding).filter(({ edits }) =>
    edits.every(({ path, text }) => withhold(text) === text && !isExternal(project, path)),
  );
  return { ...labelled, fixes: own.map((fix) => ({ ...fix, title: withhold(fix.title) })) };
}
