import { assemblyOf, Project, projectAt, type Workspace } from '../../engine';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Assembly, Channel, ChannelId } from '../../model/assembly';
import { isVersion } from '../../model/release';
import type { Session } from '../../model/session';
import type { Log } from './read-log';

/** Two paths outside the project are one file on two machines if this many last names agree. */
const FEWEST_SHARED_NAMES = 2;

/** A logged run, started again on today's files: in `cwd`, with the set-up that the log ran. */
export class Replay {
  readonly project: Project;
  readonly session: Session;
  readonly assembly: Assembly;
  readonly home: string;

  constructor(
    workspace: Workspace,
    readonly log: Log,
    readonly cwd: string,
    readonly options = log.transcript.options,
  ) {
    this.project = projectAt(workspace, cwd);
    this.session = this.sessionIn(cwd);
    this.assembly = assemblyOf(log.harness, this.session);
    this.home = log.harness.homeOf(this.session);
  }

  sessionIn(cwd: string): Session {
    const { harness, header, transcript } = this.log;
    const { version = '', sign } = header;
    const signs = isVersion(version) ? [{ what: t('the log'), version }] : sign && [sign];
    const { variables } = transcript;
    return this.project.session(harness, {
      cwd,
      options: { ...this.options, installed: 'no' },
      variables,
      signs,
    });
  }

  channel(id: ChannelId): Channel | undefined {
    return this.assembly.channels.find((channel) => channel.id === id);
  }

  /** Gives the path here for a path in the log: one of `known`, if it stands for that. */
  localiser(known: readonly string[]): (logged: string) => string {
    const { files, root } = this.project;
    const byIdentity = new Map(known.toReversed().map((path) => [files.identity(path), path]));
    const spelled = new Set(known);
    const outside = known.filter((path) => !paths.isWithin(root, path));
    return (logged) => {
      const moved = paths.isAbsolute(logged) ? this.moved(logged) : logged;
      if (spelled.has(moved)) return moved;
      const same = paths.isAbsolute(moved) && byIdentity.get(files.identity(moved));
      if (same || paths.isWithin(root, moved)) return same || moved;
      const isHere = paths.isAbsolute(logged) && this.cwd === this.log.header.cwd;
      return (isHere ? undefined : endingAlike(logged, outside)) ?? logged;
    };
  }

  private moved(logged: string): string {
    return paths.resolve(this.cwd, paths.relativePosix(this.log.header.cwd, logged));
  }
}

function endingAlike(path: string, candidates: readonly string[]): string | undefined {
  const namesOf = (each: string): string[] => each.split(/[\\/]/).reverse();
  const names = namesOf(path);
  let best: string | undefined;
  let most = FEWEST_SHARED_NAMES - 1;
  for (const candidate of candidates) {
    const others = namesOf(candidate);
    const differing = names.findIndex((name, index) => name !== others[index]);
    const shared = differing < 0 ? names.length : differing;
    if (shared > most) [best, most] = [candidate, shared];
  }
  return best;
}
