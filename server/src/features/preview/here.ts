import type { Project } from '../../engine';
import { t } from '../../i18n';
import type { HereView } from '../../protocol';
import { arrivalOf, hereOf, reasonsOf, summaryOf } from '../reach/here';

export function hereView(project: Project, path: string): HereView {
  const { harnesses, differences } = hereOf(project, path, project.root, project.harnesses);
  const rowOf = (each: string): { path: string; label: string } => ({
    path: each,
    label: project.display(each),
  });
  const differing = differences.map((each) => ({
    ...rowOf(each.path),
    description: summaryOf(each),
    detail: reasonsOf(each),
  }));
  const own = harnesses.map(({ harness: { title }, instructions, refusal }) => ({
    title,
    rows:
      instructions.length > 0
        ? instructions.map((each) => ({ ...rowOf(each.path), description: arrivalOf(each) }))
        : [{ label: t('No instructions apply here.'), detail: refusal?.toString() }],
  }));
  const groups = [...own, { title: t('Where harnesses differ'), rows: differing }];
  return { label: project.display(path), groups: groups.filter(({ rows }) => rows.length > 0) };
}
