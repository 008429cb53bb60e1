import { externalNote, isExternal, type Project } from '../../engine';
import { currentWithholding, sentences } from '../../i18n';
import { fixesOf, type Finding } from '../../model/finding';

/** Its message withholds external text by itself. Its labels and fixes could still carry some. */
export function withheld(project: Project, finding: Finding): Finding {
  const withhold = currentWithholding();
  if (!withhold) return finding;
  const { at, message, related } = finding;
  const links = related.map((link) => ({ ...link, label: withhold(link.label) }));
  if (isExternal(project, at.path)) {
    const noted = sentences(message, externalNote(project, at.path));
    return {
      ...finding,
      message: noted,
      related: links,
      fixes: [],
      suggest: () => [],
      isExternal: true,
    };
  }
  const own = fixesOf(finding).filter(({ edits }) =>
    edits.every(({ path, text }) => withhold(text) === text && !isExternal(project, path)),
  );
  return {
    ...finding,
    related: links,
    fixes: own.map((fix) => ({ ...fix, title: withhold(fix.title) })),
    suggest: () => [],
  };
}
