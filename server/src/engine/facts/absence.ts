// Why a file has no part in a run.
import * as paths from '../../files/paths';
import { joined, listOf, msg, type Message } from '../../i18n';
import type { Cause } from '../../model/cause';
import type { Assembler, Harness } from '../../model/harness';
import { KINDS } from '../../model/kinds';
import { pluginFolderOf } from '../../model/mount';
import { explanationOf } from '../../model/run';
import type { Session } from '../../model/session';
import { unreadIn } from '../../model/unreadable';
import { ownerOf } from '../project/inventory';
import { unmodelledKindOf } from '../project/patterns';
import type { Project } from '../project/project';
import { baseAssemblyOf, catalogOf } from '../runs/assemble';
import { workingFoldersOf } from '../runs/runs';
import { recordOf } from './record';
import { laterVerdictIn, verdictIn, verdictInOwnVariant, type Verdict } from './verdict';

/** The nearest folder above the file that an agent would be started in. */
export function ownFolderOf(project: Project, path: string): string {
  const { root } = project;
  if (!project.owns(path)) return root;
  const working = workingFoldersOf(project);
  const owner = ownerOf(root, paths.dirname(path));
  const { kind, form, fates } = recordOf(project, path);
  const isSkillWithoutRoot = kind === 'skill' && owner === paths.dirname(path);
  if (form === 'whole' && fates.every(({ session }) => session.cwd === owner)) return owner;
  const above = paths.ancestors(isSkillWithoutRoot ? paths.dirname(owner) : owner);
  return above.find((folder) => working.includes(folder)) ?? root;
}

/** What a harness makes of a file, or why it makes nothing of it. */
export function verdictOf(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
): Verdict {
  return (
    verdictIn(project, harness, session, path) ??
    verdictInOwnVariant(project, harness, session, path) ??
    absence(project, harness, session, path)
  );
}

/** For a file that reaches the model later, from another folder, in a way that is not known, or never. */
export function absence(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
  isListed = recordOf(project, path).form === 'listed',
): Verdict {
  // An agent seldom works in `.codex`, so a file that is misplaced there is not said to come later.
  const isOutOfReach = recordOf(project, path).misplacements.length > 0;
  const later = isOutOfReach ? undefined : laterVerdictIn(project, harness, session, path);
  if (later) return later;
  if (baseAssemblyOf(harness, session).configFiles?.includes(path)) {
    return {
      status: 'unseen',
      reason: msg('It is read as configuration. None of its text is sent.'),
    };
  }
  const unread = unreadIn(baseAssemblyOf(harness, session)).find((each) => each.path === path);
  if (unread) return { status: 'not-modelled', reason: unread.cause.reason };
  const unmounted = isListed ? withItsPlugin(project, harness, session, path) : undefined;
  if (unmounted) return unmounted;
  const elsewhere = fromOwnFolder(project, harness, session, path);
  if (!elsewhere && unmodelledKindOf(harness, session, path)) {
    const reason = msg('{0} may read it, in a way that Preamble does not model.', harness.title);
    return { status: 'not-modelled', reason };
  }
  const why = isListed ? whyUnlisted : whyUnread;
  return { status: 'unseen', reason: elsewhere ?? why(project, harness, session, path) };
}

/** For a published file whose plugin the harness gives up. */
function withItsPlugin(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
): Verdict | undefined {
  const folderOf = ({ at }: Cause): string => pluginFolderOf(at.path);
  const [cause] = (baseAssemblyOf(harness, session).causes ?? [])
    .filter(
      (each) =>
        each.code === 'manifest' &&
        each.severity === 'error' &&
        paths.isWithin(folderOf(each), path),
    )
    .sort((a, b) => folderOf(b).length - folderOf(a).length);
  if (!cause || !session.installs().some(({ skills }) => skills?.includes(path))) return undefined;
  const link = { at: cause.at, label: project.display(cause.at.path) };
  const reason = explanationOf([{ harness, session, cause }]);
  return { status: 'dropped', reason, cause: link, responsible: link, asInstalled: true };
}

/** What is wrong with the file's name or place, if that keeps it from the harness. */
export function misplacementIn(
  project: Project,
  path: string,
  harness: Pick<Assembler, 'id'>,
): Message | undefined {
  const record = recordOf(project, path);
  const own = record.losses.filter(
    ({ cause }) =>
      (cause.code === 'location' || cause.code === 'unseen') && cause.severity !== 'info',
  );
  const losses = [...own, ...record.misplacements];
  const [first, ...others] = losses;
  return first && losses.some((loss) => loss.harness === harness)
    ? explanationOf([first, ...others])
    : undefined;
}

function fromOwnFolder(
  project: Project,
  harness: Harness,
  session: Session,
  path: string,
): Message | undefined {
  const cwd = ownFolderOf(project, path);
  if (cwd === session.cwd) return undefined;
  const { status, reason = '' } =
    verdictIn(project, harness, project.session(harness, { cwd }), path) ?? {};
  if (status !== 'loaded' && status !== 'truncated') return undefined;
  return joined(
    msg('It is read only when {0} starts in `{1}` or below.', harness.title, project.display(cwd)),
    status === 'truncated' && msg('Started there, it is cut. {0}', reason),
  );
}

function whyUnread(project: Project, harness: Harness, _: Session, path: string): Message {
  const names = harness.patterns.instructions ?? [];
  const usual = names.includes(paths.basename(path))
    ? msg('{0} does not look for instructions in this folder.', harness.title)
    : msg('{0} does not read this file. It looks for {1}.', harness.title, listOf(names));
  return misplacementIn(project, path, harness) ?? usual;
}

export function fragmentNote(): Message {
  return msg(
    "It lies outside the plugin's `skills` and the folders that its manifest names, so it is no published skill.",
  );
}

function whyUnlisted(project: Project, harness: Harness, session: Session, path: string): Message {
  const { kind = 'skill', code } = recordOf(project, path);
  if (code === 'fragment') return fragmentNote();
  const sources = catalogOf(harness, session, kind)?.roots ?? [];
  const roots = sources.flatMap((source) => (source.kind === kind ? source.root : []));
  const plural = KINDS[kind].plural().toLowerCase();
  if (roots.length === 0) return msg('{0} reads no {1} in this set-up.', harness.title, plural);
  const isInRoot = roots.some((root) => paths.isWithin(root, path));
  const shown = listOf([...new Set(roots.map((root) => project.display(root)))]);
  const usual = msg('{0} does not find it. It looks for {1} in {2}.', harness.title, plural, shown);
  return (isInRoot ? misplacementIn(project, path, harness) : undefined) ?? usual;
}
