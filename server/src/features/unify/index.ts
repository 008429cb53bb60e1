// The smallest change after which each instruction, rule and skill reaches each harness once.
import { CONFIG_NAME, Project, withoutHome } from '../../engine';
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { isSameList } from '../../lists';
import type { Change } from '../../model/change';
import { editableConfig, withKey } from '../../rules/shared/config-edits';
import { applyEdits } from '../../model/edits';
import { Draft } from './draft';
import type { Context, Departure, Group, Remark } from './group';
import { Instructions } from './instructions';
import { rewriting } from './members';
import { withReferences } from './references';
import {
  explained,
  figuresOf,
  unsolvedIn,
  type Comparison,
  type State,
  type Unsolved,
} from './report';
import { rulesIn } from './rules';
import { bestLayout, isHarmedIn } from './search';
import { skillsIn } from './skills';

export type { Remark } from './group';
export type { Figures, Unsolved } from './report';

/** One step can call for another, as a new pointer does for a copy of its file. Two or three rounds settle it. */
const MOST_ROUNDS = 8;

export interface UnifyOptions {
  readonly mayLink: boolean;
  /** Plans for this instruction file, rule or SKILL.md alone. */
  readonly only?: string;
}

export interface Plan {
  /** The real path of the project's root, below which all other paths lie. */
  readonly root: string;
  readonly changes: readonly Change[];
  /** What the changes are for, and what to look at in them. */
  readonly notes: readonly Remark[];
  /** The project once they are made. */
  readonly after: Project;
  readonly unsolved: readonly Unsolved[];
  /** Counting tokens takes time, so it waits until it is asked for. */
  figures(): Comparison[];
}

/** For the project's own harnesses. The home has no part in it, so it is the same on every machine. */
export function planUnify(project: Project, { mayLink, only }: UnifyOptions): Plan {
  const harnesses = project.ownHarnesses;
  const root = project.files.realPath(project.root);
  const origin = new Draft(new Project(withoutHome(project).workspace, root));
  const asked = only === undefined ? undefined : [project.files.realPath(only)];
  const readers = origin.project.harnesses.filter(
    (each) => harnesses.includes(each) || each.assumedBy,
  );
  const contextOf = (draft: Draft): Context => ({ draft, harnesses, readers, mayLink });
  const groupsIn = (draft: Draft): Group[] => groupsOf(contextOf(draft), asked);
  const before = groupsIn(origin);
  let [draft, groups] = [origin, before];
  const [notes, departures]: [Remark[], Departure[]] = [[], []];
  // It ends on a round that changes nothing, which is all that a second run would do.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const next = improved(contextOf(draft), groups, asked);
    if (next.draft === draft) break;
    notes.push(...next.notes);
    departures.push(...next.departures);
    asked?.push(...next.departures.map(({ to }) => to));
    draft = withReferences(draft, next.draft, next.departures);
    groups = groupsIn(draft);
  }
  const isAsked = (group: Group): boolean => holdsAny(group, asked);
  const was: State = [origin, before.filter(isAsked)];
  const is: State = [draft, groups.filter(isAsked)];
  const isDetected = isSameList(draft.project.ownHarnesses, harnesses);
  const config =
    !isDetected &&
    editableConfig(draft.files, project.config.path ?? paths.child(root, CONFIG_NAME));
  if (config) {
    const { file } = config;
    const edit = withKey(file, `harnesses: [${harnesses.map(({ id }) => id).join(', ')}]`);
    const [, text] = rewriting(file, applyEdits(file.text, [edit]));
    const path = draft.entryOf(file.path);
    draft = draft.with([[path, text]]);
    const message = msg(
      'It names the harnesses, which the files alone would no longer show. No other applies then.',
    );
    notes.push({ path, message });
  }
  const changes = draft.changes();
  return {
    unsolved: unsolvedIn(is, harnesses),
    figures: () =>
      harnesses.map((harness) => ({
        harness,
        before: figuresOf(was, harness),
        after: figuresOf(is, harness),
      })),
    root,
    changes,
    notes: explained(draft, changes, notes, departures, groups),
    after: draft.project,
  };
}

function holdsAny(group: Group, asked: readonly string[] | undefined): boolean {
  return !asked || group.paths.some((path) => asked.some((each) => paths.isWithin(each, path)));
}

/** Instructions come first, from the root down, since the rest is laid out around them. */
function groupsOf(context: Context, asked: readonly string[] | undefined): Group[] {
  const { files, project, root } = context.draft;
  // A skill's own files are no instructions for those who work on it.
  const folders = project.inventory.workingFolders.filter(
    (folder) =>
      !paths
        .descent(root, folder)
        .slice(1)
        .some((each) => files.exists(paths.child(each, 'SKILL.md'))),
  );
  return [
    ...folders.map((folder) => new Instructions(context, folder)),
    ...folders.flatMap((folder) => rulesIn(context, folder)),
    ...folders.flatMap((folder) => skillsIn(context, folder, asked)),
  ];
}

/**
 * One round. A step may harm another group for a while, as a new CLAUDE.md hides the AGENTS.md files
 * below it. If no later step makes that good, the round is done again with that group watched.
 */
function improved(
  context: Context,
  groups: readonly Group[],
  asked: readonly string[] | undefined,
  watched: readonly Group[] = [],
): { draft: Draft; notes: Remark[]; departures: Departure[] } {
  let { draft } = context;
  const [notes, departures]: [Remark[], Departure[]] = [[], []];
  for (const group of groups.filter((each) => holdsAny(each, asked))) {
    const layout = bestLayout({ ...context, draft }, group, watched);
    if (!layout) continue;
    draft = layout.draft;
    notes.push(...layout.notes);
    departures.push(...layout.departures);
  }
  const harmed = (draft === context.draft ? [] : groups).filter(
    (group) => !watched.includes(group) && isHarmedIn(group, context.readers, context.draft, draft),
  );
  return harmed.length > 0
    ? improved(context, groups, asked, [...watched, ...harmed])
    : { draft, notes, departures };
}
