import type { Project } from '../../engine';
import * as paths from '../../files/paths';
import { listOfSome, t } from '../../i18n';
import { startOf } from './compare';
import type { RecentLogs } from './library';
import type { Log } from './read-log';
import { Replay } from './replay';
import type { SkillUse, Usage } from './report';
import { compareSkills } from './skills';

const MOST_LOGS_NAMED = 3;

/** The run's own folder, which may be gone. */
export function folderOf({ files, root }: Project, { header }: Log): string {
  // The project may have been opened through a link.
  const top = paths.isWithin(root, header.cwd) ? root : files.realPath(root);
  return paths.resolve(root, paths.relativePosix(top, header.cwd));
}

export function doubtsOf(project: Project, { doubtful }: RecentLogs): string[] {
  const names = doubtful.slice(0, MOST_LOGS_NAMED).map((path) => project.display(path));
  const all = listOfSome(names, doubtful.length);
  return names.length > 0 ? [t('A later run may be in a log that cannot be read: {0}.', all)] : [];
}

/** How often each skill was listed and loaded. */
export function usageOf(project: Project, recent: RecentLogs): Usage {
  const { logs, faults } = recent;
  const uses = new Map<string, SkillUse>();
  let blind = 0;
  const runs = logs.map((log) => {
    const cwd = folderOf(project, log);
    const { skills, unknown } = compareSkills(new Replay(project.workspace, log, cwd));
    if (unknown.length > 0) blind++;
    for (const { name, path, listed, loaded } of skills) {
      const key = path === undefined ? name : project.files.identity(path);
      const use = uses.get(key) ?? { name, path, runs: 0, listed: 0, loaded: 0 };
      const counts = { listed: use.listed + Number(listed), loaded: use.loaded + Number(loaded) };
      uses.set(key, { ...use, ...counts, runs: use.runs + 1 });
    }
    const preset = log.transcript.options?.preset ?? null;
    return { harness: log.harness.id, log: log.path, cwd, startedAt: startOf(log), preset };
  });
  const skills = [...uses.values()].sort(
    (a, b) => a.loaded - b.loaded || paths.compareCodeUnits(a.name, b.name),
  );
  const unlisted = t('Runs whose logs do not show which skills were listed: {0}.', blind);
  return {
    runs,
    skills,
    unknown: [
      ...faults,
      ...logs.flatMap(({ subagentFaults = [] }) => subagentFaults),
      ...doubtsOf(project, recent),
      ...(blind > 0 ? [unlisted] : []),
    ],
  };
}
