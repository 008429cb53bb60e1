// The findings that a change has caused, in any file.
import { Project, Workspace } from '../../engine';
import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { groupBy, indexBy } from '../../lists';
import { SEVERITIES } from '../../model/cause';
import type { Finding } from '../../model/finding';
import { entryOf } from '../check/baseline';
import { keyOf, type Accepted } from '../check/baseline-file';
import { Renames } from './renames';
import { atRevision } from './revision';

/** Files, each with its project. */
type Checked = ReadonlyMap<string, Project>;
type Checker = (checked: Checked) => readonly Finding[];

/** `owners` are the projects whose repositories hold the revision. The first also answers for a home. */
export function findingsSince(
  ref: string,
  owners: readonly Project[],
  checked: Checked,
  check: Checker,
): Finding[] {
  const ownerOf = ({ root }: Project): Project | undefined =>
    owners.find((owner) => paths.isWithin(owner.root, root)) ?? owners[0];
  return owners.flatMap((owner) => {
    const own = new Map([...checked].filter(([, project]) => ownerOf(project) === owner));
    return atRevision(owner, ref, (disk) => findingsAfter(new Files(disk), own, check));
  });
}

/** Those that the `earlier` files did not have, or had at a lower severity or with less lost. */
export function findingsAfter(earlier: Files, checked: Checked, check: Checker): Finding[] {
  return groupBy([...checked], ([, { key }]) => key).flatMap((group) => {
    const [[, project]] = group;
    const { workspace, root, added } = project;
    const before = new Project(new Workspace(earlier, workspace.settings), root, added);
    const renames = new Renames({ before, after: project });
    const oldPathOf = (path: string): string => renames.oldPathOf(path) ?? path;
    const earlierText = (path: string): string => earlier.tryRead(oldPathOf(path))?.text ?? '';
    const settings = { ...workspace.settings, earlierText };
    const after = new Project(new Workspace(project.files, settings), root, added);

    const findings = check(new Map(group.map(([path]) => [path, after])));
    const oldPaths = findings
      .map(({ at }) => oldPathOf(at.path))
      .filter((path) => earlier.exists(path) || earlier.isLink(path));
    const old = check(new Map(oldPaths.map((path) => [path, before])));
    const byKey = indexBy(
      old.map((finding) => entryOf(before, finding)),
      keyOf,
    );
    return findings.filter((finding) => {
      const now = { ...entryOf(after, finding), path: before.display(oldPathOf(finding.at.path)) };
      const same = byKey.get(keyOf(now)) ?? [];
      const index = same.findIndex((entry) => !isWorse(now, entry));
      if (index >= 0) same.splice(index, 1);
      return index < 0;
    });
  });
}

function isWorse(now: Accepted, old: Accepted): boolean {
  const rankOf = ({ severity = 'info' }: Accepted): number => SEVERITIES.indexOf(severity);
  return rankOf(now) < rankOf(old) || (now.size ?? 0) > (old.size ?? 0);
}
