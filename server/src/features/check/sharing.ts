// What a report holds that others will read: a baseline, SARIF, or annotations on a pull request.
import { withoutHome, type Project } from '../../engine';
import { indexBy } from '../../lists';
import type { Finding } from '../../model/finding';
import { everyFinding, findingsOf } from './findings';

/**
 * The findings of a machine without the user's home. A rule that is silent here stays so, since it
 * may only miss something that the home holds, such as a preset; unless the home decides who applies.
 */
export function sharedFindingsOf(checked: ReadonlyMap<string, Project>): {
  findings: Finding[];
  leftOut: number;
} {
  const own = everyFinding(checked);
  const rules = new Set(own.map(({ rule }) => rule));
  const findings = [...checked].flatMap(([path, project]) => {
    const isByHome = project.uses.some(({ evidence }) => evidence === 'home');
    if (own.length === 0 && !isByHome) return [];
    const homeless = withoutHome(project);
    if (!homeless.files.exists(path) && !homeless.files.isLink(path) && homeless !== project)
      return [];
    return findingsOf(homeless, path).filter(({ rule }) => isByHome || rules.has(rule));
  });
  const keyOf = ({ at, rule }: Finding): string => `${rule} ${at.path}`;
  const shared = indexBy(findings, keyOf);
  return { findings, leftOut: own.filter((each) => !shared.get(keyOf(each))?.pop()).length };
}
