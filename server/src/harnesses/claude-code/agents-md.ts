// AGENTS.md, which Claude Code reads only where a project has no instructions in its own name.
import type { Cause, Fix } from '../../model/cause';
import { isSent, type Part } from '../../model/assembly';
import { stringOf } from '../../syntax/data';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { linkTo } from '../kit/instruction-parts';
import { importedBy, importsOf } from './imports';
import { unusable, type Fate, type Loader } from './loader';
import { bodyOf } from './markdown';
import type { Settings } from './settings';

/** One folder of the chain, with what it has given so far. */
export interface Level {
  readonly folder: string;
  readonly parts: readonly Part[];
  /** The files whose text turns the fallback off. */
  readonly ownPaths: readonly string[];
  readonly agentsPaths: readonly string[];
}

export interface Mode {
  readonly value?: string;
  readonly fate: Fate;
}

/** A file and the folder of the chain that it belongs to. */
interface Placed {
  readonly file: SourceFile;
  readonly folder: string;
}

export function modeOf(settings: Settings): Mode {
  const [setting] = ['cc-plugin-agents-md@builtin', 'agents-md@builtin'].flatMap(
    (plugin) => settings.ofUser('pluginConfigs', plugin, 'options', 'instructionFiles') ?? [],
  );
  const value = stringOf(setting?.node);
  const reason = t('`instructionFiles` is set to `{0}`.', value ?? '');
  return { value, fate: { status: 'disabled', reason, decidedBy: setting?.link } };
}

/** The parts of all levels, with each folder's AGENTS.md after its other files. */
export function addAgentsFiles(
  session: Session,
  loader: Loader,
  levels: readonly Level[],
  mode: Mode,
): Part[] {
  const { files } = session;
  const sent = levels.flatMap(({ parts }) => parts).filter(isSent);
  const winners = levels.flatMap(({ folder, ownPaths }) =>
    ownPaths
      .filter((path) => loader.hasTextOf(path))
      .flatMap((path) => files.tryRead(path) ?? [])
      .map((file) => ({ file, folder })),
  );
  const isRead = winners.length === 0 || mode.value === 'claude-md-and-agents-md';
  const partsOf = (path: string, folder: string): Part[] => {
    const file = files.tryRead(path);
    if (!file) return loader.file(path, 'project');
    const fate =
      loader.exclusion(path) ??
      unusable(file) ??
      duplicate(file, sent) ??
      (mode.value === 'claude-md' ? mode.fate : undefined) ??
      (isRead ? undefined : hidden(session, { file, folder }, winners, sent));
    return fate ? [loader.part(file, 'project', fate)] : loader.agentsFile(path);
  };
  return levels.flatMap(({ folder, parts, agentsPaths }) => [
    ...parts,
    ...agentsPaths.flatMap((path) => partsOf(path, folder)),
  ]);
}

function duplicate(file: SourceFile, sent: readonly Part[]): Fate | undefined {
  const { text } = bodyOf(file).text;
  const original = sent.find((part) => part.text.text === text);
  if (!original?.source) return undefined;
  const reason = t('It has the same text as {0}.', original.name);
  const overriddenBy = { at: original.source, label: original.name };
  return { status: 'duplicate', reason, overriddenBy };
}

function hidden(
  session: Session,
  loser: Placed,
  winners: readonly Placed[],
  sent: readonly Part[],
): Fate | undefined {
  const { files } = session;
  const above = winners.filter(({ folder }) => paths.isWithin(folder, loser.folder));
  const winner = above.find(({ folder }) => folder === above.at(-1)?.folder) ?? winners[0];
  if (!winner) return undefined;
  const link = linkTo(session, winner.file);
  const { label } = link;
  const reason = t('AGENTS.md is only a fallback, and {0} turns it off.', label);
  const importers = sent.flatMap(({ source }) => (source && files.tryRead(source.path)) ?? []);
  const isImported = importedBy(session, importers).has(files.identity(loser.file.path));
  const words = ({ file }: Placed): string => bodyOf(file).text.text.replaceAll('\r\n', '\n');
  const losesNothing =
    isImported || words(loser) === words(winner) || onlyImports(session, loser.file, winner.file);
  // A file above the project serves other projects too, and one in it is shared with other people.
  const isAcross = [winner, loser].some(({ folder }) => !paths.isWithin(session.root, folder));
  const cause: Cause = {
    code: 'hidden',
    at: loser.file.firstLine(),
    severity: 'warning',
    effect: t('not read this file'),
    reason,
    advice: isAcross
      ? t('Add a CLAUDE.md beside it that holds `@{0}`.', paths.basename(loser.file.path))
      : t('Import it there.'),
    related: [link],
    fixes: isAcross ? [] : [importFix(session, winner.file, loser.file, label)],
  };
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
  const { eol, text } = winner;
  const end = text.length;
  const line = `${text.endsWith('\n') ? '' : eol}${eol}@${target}${eol}`;
  return {
    title: t('Import it in {0}', label),
    safe: false,
    edits: [{ ...winner.at({ start: end, end }), text: line }],
  };
}
