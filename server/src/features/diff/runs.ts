// Pairs each way of starting a harness at the revision with the same start now.
import {
  absence,
  baseAssemblyOf,
  catalogOf,
  harnessRunsOf,
  promptFilesOf,
  runsOfPrompt,
  runsOfPrompts,
  workingFoldersOf,
  type Project,
} from '../../engine';
import * as paths from '../../files/paths';
import { harnessById } from '../../harnesses';
import { joined, msg, type Message } from '../../i18n';
import { distinctBy } from '../../lists';
import {
  channelText,
  isSent,
  type Assembly,
  type Channel,
  type ChannelId,
  type Part,
} from '../../model/assembly';
import type { Unchecked } from '../../model/finding';
import type { Assembler } from '../../model/harness';
import type { Kind } from '../../model/kinds';
import type { Options, Session } from '../../model/session';
import { unreadIn } from '../../model/unreadable';
import { quotedName } from '../shared/quote';
import { totalOf, type Size } from '../shared/tokens';
import { Later } from './later';
import { changesIn, sizeOf, type Setting } from './parts';
import { Renames } from './renames';
import type { PartChange, Sides } from './report';

export interface Start {
  readonly assembler: Assembler;
  readonly cwd: string;
  /** Those that pick a variant or a prompt file, not those that the config gives. */
  readonly options: Options;
}

export interface RunDiff extends Size {
  readonly changes: readonly PartChange[];
  readonly refusals: readonly Message[];
}

/** The same start at the other time, in a folder or with a prompt file that was renamed. */
function renamed(start: Start, pathOf: (path: string) => string | undefined): Start {
  const { cwd, options } = start;
  const file = options.file && pathOf(options.file);
  return { ...start, cwd: pathOf(cwd) ?? cwd, options: file ? { ...options, file } : options };
}

/** Nothing for a prompt file or a scope that this side does not have. */
function sessionOf(project: Project, { assembler, cwd, options }: Start): Session | undefined {
  const session = project.session(assembler, { cwd, options });
  if (!options.file) return session;
  if (!project.files.exists(options.file)) return undefined;
  const isKnown = runsOfPrompt(project, options.file).some(
    (run) => run.session.key === session.key,
  );
  if (!isKnown) return undefined;
  // A value that the caller gives is no fault of the file, so a stand-in takes its place.
  const open = baseAssemblyOf(assembler, session).inputs?.filter(
    ({ value, isSwitch }) => value === undefined && !isSwitch,
  );
  const variables = Object.fromEntries((open ?? []).map(({ name }) => [name, `[${name}]`]));
  return project.session(assembler, { cwd, options, variables });
}

function sizeOfChannel(channel: Channel | undefined): Size {
  return sizeOf((channel && channelText(channel)?.text) ?? '', channel?.parts.filter(isSent) ?? []);
}

export class RunComparer {
  /** Most folders share a catalog, whose comparison costs the most. */
  private readonly catalogs = new Map<string, Omit<RunDiff, 'refusals'>>();
  private readonly renames: Renames;
  /** The working folders of either side, by their paths now. */
  private readonly folders: readonly string[];
  /** What the comparisons so far had to leave out. */
  readonly unchecked: Unchecked[] = [];

  constructor(private readonly projects: Sides<Project>) {
    this.renames = new Renames(projects);
    const old = workingFoldersOf(projects.before).map(
      (each) => this.renames.newPathOf(each) ?? each,
    );
    this.folders = [...new Set([...workingFoldersOf(projects.after), ...old])];
  }

  /** Every start that either side knows, by its paths now. */
  starts(): Start[] {
    const starts = [this.projects.after, this.projects.before].flatMap((project) => {
      const runs = [...harnessRunsOf(project), ...runsOfPrompts(project, promptFilesOf(project))];
      return runs.map(({ harness, session }) => {
        const usual = project.session(harness).options;
        const picked = Object.entries(session.options).filter(
          ([name, value]) => usual[name] !== value,
        );
        const then = { assembler: harness, cwd: session.cwd, options: Object.fromEntries(picked) };
        return renamed(then, (path) => this.renames.newPathOf(path));
      });
    });
    return distinctBy(starts, (each) =>
      JSON.stringify([each.assembler.id, each.cwd, each.options]),
    );
  }

  compare(start: Start): RunDiff {
    const { assembler } = start;
    const refusalsOf = (session?: Session): Message[] =>
      (session && baseAssemblyOf(assembler, session).refusals?.map(({ message }) => message)) ?? [];
    const earlier = renamed(start, (path) => this.renames.oldPathOf(path));
    let before = sessionOf(this.projects.before, earlier);
    const { inventory, ownInstalls } = this.projects.before;
    // Skills that have all left an application's roots are lost, though they now look like a collection.
    const wasApplication =
      !start.options.file && inventory.skills.length > 0 && ownInstalls.length === 0;
    const options = wasApplication ? { ...start.options, installed: 'no' } : start.options;
    const after = sessionOf(this.projects.after, { ...start, options });
    const [refusedBefore, refusals] = [refusalsOf(before).length > 0, refusalsOf(after)];
    if (before && !refusedBefore && refusals.length > 0) {
      return { changes: [], refusals, bytes: 0, tokens: 0 };
    }
    if (refusedBefore && refusals.length === 0) before = undefined;
    if (after) this.noteUnread(baseAssemblyOf(assembler, after));

    const setting = this.settingOf(assembler, { before, after });
    const [old, now] = [before, after].map((session) =>
      session ? baseAssemblyOf(assembler, session).channels : [],
    );
    const channels = assembler.slots.map(({ id }) => {
      const [first, second] = [old, now].map((side) => side?.find((channel) => channel.id === id));
      return this.compareChannel(setting, id, first, second);
    });
    const all = [
      ...channels,
      ...(assembler.catalogs ?? []).map(({ kinds: [kind = 'skill'] }) =>
        this.compareCatalog(setting, assembler, kind, before, after),
      ),
    ];
    const changes = all.flatMap((each) => each.changes);
    if (!this.projects.after.files.isFolder(start.cwd)) {
      // Nobody starts in a folder that is gone, so only what went with it is news.
      const gone = changes.filter(({ path }) => path && paths.isWithin(start.cwd, path));
      return { ...totalOf(gone), changes: gone, refusals: [] };
    }
    if (!refusedBefore) {
      changes.push(...this.compareReads(setting, start.cwd));
      changes.push(...this.compareSubagents(setting, changes));
    }
    // With a whole prompt file or scope deleted, what it included is not lost but unused.
    const removed = { change: 'removed', reason: undefined } as const;
    const told = after ? changes : changes.map((change) => ({ ...change, ...removed }));
    return { ...totalOf(all), changes: told, refusals: [] };
  }

  private compareReads(setting: Setting, cwd: string): PartChange[] {
    const { before, after } = setting.later;
    return this.folders
      .filter((folder) => folder !== cwd && paths.isWithin(cwd, folder))
      .flatMap((folder) =>
        this.compareLater(setting, 'later', {
          before: before?.onRead(this.renames.oldPathOf(folder) ?? folder) ?? [],
          after: after?.onRead(folder) ?? [],
        }),
      )
      .filter(({ change, path }) => change !== 'lost' || !after?.isSentAtStart(path));
  }

  /** A subagent gets most of what the main agent does, so only its other changes are news. */
  private compareSubagents(setting: Setting, known: readonly PartChange[]): PartChange[] {
    const { before, after } = setting.later;
    if (!before || !after) return [];
    const isNews = ({ change, path }: PartChange): boolean =>
      !known.some((each) => each.path === path && each.change === change);
    const earlier = before.subagents();
    return after.subagents().flatMap((entry) => {
      const old = earlier.find(({ name }) => name === entry.name);
      if (!old) return [];
      const name = quotedName(this.projects.after, entry);
      const [was, is] = [before.onSpawn(old), after.onSpawn(entry)];
      const partsIn = (channels: readonly Channel[], id: ChannelId): readonly Part[] =>
        channels.find((channel) => channel.id === id)?.parts ?? [];
      return [...new Set([...is, ...was].map(({ id }) => id))]
        .flatMap((id) =>
          this.compareLater(setting, id, { before: partsIn(was, id), after: partsIn(is, id) }),
        )
        .filter(isNews)
        .map((change) => {
          const reason = joined(msg('This holds for the subagent `{0}`.', name), change.reason);
          return { ...change, subagent: name, reason };
        });
    });
  }

  private compareLater(
    setting: Setting,
    id: ChannelId,
    parts: Sides<readonly Part[]>,
  ): PartChange[] {
    this.noteUnread({ channels: [{ id, parts: parts.after, separator: '' }] });
    return changesIn(id, parts, setting).map((change) => ({ ...change, isOnDemand: true }));
  }

  private noteUnread(assembly: Assembly): void {
    const { channels, refusals = [] } = assembly;
    this.unchecked.push(
      ...unreadIn(assembly).map(({ path, cause }) => ({ path, reason: cause.reason })),
      ...(channels.length > 0 ? [] : refusals).map(({ at, message }) => ({
        path: at?.path,
        reason: message,
      })),
    );
  }

  private settingOf(assembler: Assembler, sessions: Sides<Session | undefined>): Setting {
    const { after } = this.projects;
    const harness = harnessById(assembler.id);
    const session = sessions.after;
    return {
      projects: this.projects,
      renames: this.renames,
      later: {
        before: sessions.before && new Later(assembler, sessions.before),
        after: session && new Later(assembler, session),
      },
      whyAbsent: (path, isListed) =>
        harness && session && absence(after, harness, session, path, isListed).reason,
    };
  }

  private compareCatalog(
    setting: Setting,
    assembler: Assembler,
    kind: Kind,
    ...sessions: (Session | undefined)[]
  ): Omit<RunDiff, 'refusals'> {
    // Settings decide what becomes of a body, too.
    const signatureOf = (session: Session): unknown => [
      catalogOf(assembler, session, kind)?.signature,
      baseAssemblyOf(assembler, session).configFiles?.filter((path) => session.files.exists(path)),
    ];
    const signatures = sessions.map((session) => session && signatureOf(session));
    const key = JSON.stringify([assembler.id, kind, signatures]);
    let compared = this.catalogs.get(key);
    if (!compared) {
      const [before, after] = sessions.map(
        (each) => each && catalogOf(assembler, each, kind)?.layOut().channel,
      );
      if (after) this.noteUnread({ channels: [after] });
      const id = (after ?? before)?.id ?? 'skills';
      this.catalogs.set(key, (compared = this.compareChannel(setting, id, before, after)));
    }
    return compared;
  }

  private compareChannel(
    setting: Setting,
    id: ChannelId,
    before?: Channel,
    after?: Channel,
  ): Omit<RunDiff, 'refusals'> {
    const parts = { before: before?.parts ?? [], after: after?.parts ?? [] };
    const changes = changesIn(id, parts, setting);
    if (changes.length === 0) return { changes, bytes: 0, tokens: 0 };
    const [old, now] = [sizeOfChannel(before), sizeOfChannel(after)];
    return { changes, bytes: now.bytes - old.bytes, tokens: now.tokens - old.tokens };
  }
}
