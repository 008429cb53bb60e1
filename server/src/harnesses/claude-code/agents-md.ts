// AGENTS.md, which Claude Code reads only where a project has no instructions in its own name.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import { appending, warning, type Details, type Fix } from '../../model/cause';
import { linkTo, sameTextAs, switchAt, type PartStatus, type Switch } from '../../model/parts';
import { isFrom } from '../../model/release';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import { stringOf } from '../../syntax/data';
import { configOf, type Config } from './config';
import { importedBy, importsOf } from './imports';
import { unusable, type Loader } from './loader';
import { bodyOf } from './markdown';
import { homeOf } from './places';
import { AGENTS_MD_SINCE } from './releases';

/** Set if `instructionFiles` has this value. */
export function inMode({ user }: Config, mode: string): Switch | undefined {
  const [setting] = ['cc-plugin-agents-md@builtin', 'agents-md@builtin'].flatMap(
    (plugin) => user.get('pluginConfigs', plugin, 'options', 'instructionFiles') ?? [],
  );
  const reason = msg('`instructionFiles` is set to `{0}`.', mode);
  return stringOf(setting?.node) === mode ? switchAt(setting?.link, reason) : undefined;
}

/** Gives the parts of an AGENTS.md, once all the other files have been taken. */
export function fallbackOf(
  session: Session,
  loader: Loader,
  taken: ReadonlyMap<Found, readonly Part[]>,
): (found: Found) => Part[] {
  const config = configOf(session);
  const inProject = [...taken].filter(([{ source }]) => source.scope !== 'user');
  const sent = inProject.flatMap(([, parts]) => parts).filter(isSent);
  // The home's CLAUDE.md or a link to it does not count, though a file that it links to does.
  const usersFile = paths.child(homeOf(session), 'CLAUDE.md');
  const winners = inProject
    .map(([each]) => each)
    .filter(({ path }) => ![path, session.files.realPath(path)].includes(usersFile))
    .filter(({ source, path }) => source.kind === 'instructions' && loader.hasTextOf(path));
  return ({ source, path, file, part }) => {
    if (!file) return [part];
    const above = winners.filter((each) => paths.isWithin(each.source.root, source.root));
    const winner =
      above.find((each) => each.source.root === above.at(-1)?.source.root) ?? winners[0];
    const original = sent.find(({ text }) => text.text === bodyOf(file).text.text);
    const off = inMode(config, 'claude-md');
    const hider = inMode(config, 'claude-md-and-agents-md') ? undefined : winner?.file;
    const isTooOld = !isFrom(session.release, AGENTS_MD_SINCE);
    const loss =
      loader.exclusion(path) ??
      unusable(file) ??
      (original?.source && sameTextAs({ at: original.source, label: original.name })) ??
      (isTooOld ? unread(session, file) : undefined) ??
      (off ? { status: 'disabled', ...off } : hider && hidden(session, file, hider, sent));
    return loss ? [loader.part(file, 'project', loss)] : loader.agentsFile(path);
  };
}

function unread(session: Session, file: SourceFile): PartStatus {
  const reason = msg('AGENTS.md is read only from version {0} on.', AGENTS_MD_SINCE);
  const details = importBeside(session, file);
  const cause = warning('unseen', file.firstLine(), msg('never read this file'), reason, details);
  return { status: 'unseen', reason, causes: [cause] };
}

/** An import beside it costs nothing until the agent works in that folder. */
function importBeside(session: Session, file: SourceFile): Details {
  const path = paths.child(paths.dirname(file.path), 'CLAUDE.md');
  const beside = session.files.tryRead(path);
  const label = paths.display(path, session);
  if (beside)
    return {
      advice: msg('Import it in {0}.', label),
      fixes: [importFix(session, beside, file, label)],
    };
  const edits = [{ path, start: 0, end: 0, text: `@AGENTS.md${file.eol}` }];
  return {
    advice: msg('Add a CLAUDE.md beside it with the line `@{0}`.', 'AGENTS.md'),
    fixes: [{ title: t('Create {0}', label), safe: false, edits }],
  };
}

function hidden(
  session: Session,
  loser: SourceFile,
  winner: SourceFile,
  sent: readonly Part[],
): PartStatus {
  const { files } = session;
  const link = linkTo(session, winner);
  const reason = msg('AGENTS.md is only a fallback, and {0} turns it off.', link.label);
  const importers = sent.flatMap(({ source }) => (source && files.tryRead(source.path)) ?? []);
  const isImported = importedBy(session, importers).has(files.identity(loser.path));
  const words = (file: SourceFile): string => bodyOf(file).text.text.replaceAll('\r\n', '\n');
  const losesNothing =
    isImported || words(loser) === words(winner) || onlyImports(session, loser, winner);
  // Imported from a folder above, it would be in every request, and in those of other projects.
  const folderOf = ({ path }: SourceFile): string =>
    paths.dirname(path).replace(/[\\/]\.claude$/, '');
  const details =
    folderOf(winner) === folderOf(loser)
      ? {
          advice: msg('Import it in {0}.', link.label),
          fixes: [importFix(session, winner, loser, link.label)],
        }
      : importBeside(session, loser);
  const cause = warning('hidden', loser.firstLine(), msg('not read this file'), reason, {
    ...details,
    related: [link],
  });
  return { status: 'overridden', reason, overriddenBy: link, causes: losesNothing ? [] : [cause] };
}

function onlyImports(session: Session, file: SourceFile, target: SourceFile): boolean {
  const isOneWord = !/\s/.test(bodyOf(file).text.text);
  return isOneWord && importsOf(session, file).some(({ path }) => path === target.path);
}

function importFix({ files }: Session, winner: SourceFile, loser: SourceFile, label: string): Fix {
  const folder = paths.dirname(files.realPath(winner.path));
  const relative = paths.relativePosix(folder, files.realPath(loser.path)).replaceAll(' ', '\\ ');
  const target = /^[\w.]/.test(relative) ? relative : `./${relative}`;
  const edits = [appending(winner, ['', `@${target}`])];
  return { title: t('Import it in {0}', label), safe: false, edits };
}
