// Which AGENTS.md files Codex takes, and how it frames them.
import { MappedText } from '../../model/mapped-text';
import { isSent, type Budget, type Channel, type Part } from '../../model/assembly';
import { stringsOf } from '../../syntax/data';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { asEmpty, asHidden, filePart } from '../kit/instruction-parts';
import { isAbsent, unreadablePart } from '../../model/unreadable';
import { ByteBudget } from './byte-budget';
import { homeOf, type Config } from './config';
import { isBlank, trimmed } from './white-space';

export const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

export function fallbackNames(config: Config): string[] {
  return stringsOf(config.get('project_doc_fallback_filenames')?.node)
    .map((name) => name.trim())
    .filter((name) => name && !/[\\/]/.test(name));
}

export function instructionsOf(
  session: Session,
  config: Config,
): { channel: Channel; budget: Budget } {
  const fromHome = inFolder(session, homeOf(session), NAMES, (file) => {
    const part = filePart(session, file, trimmed(MappedText.withBom(file)));
    return { part: part.text.length > 0 ? part : asEmpty(part), wins: part.text.length > 0 };
  });
  const budget = new ByteBudget(session, config);
  const fromProject = projectParts(session, config, budget);
  const first = fromProject.find(isSent);
  const prefix = fromHome.some(isSent) ? '--- project-doc ---\n\n' : undefined;
  const channel: Channel = {
    id: 'instructions',
    open: `# AGENTS.md instructions${first ? ` for ${session.cwd}` : ''}\n\n<INSTRUCTIONS>\n`,
    parts: [
      ...fromHome,
      ...fromProject.map((part) => (part === first ? { ...part, prefix } : part)),
    ],
    separator: '\n\n',
    close: '\n</INSTRUCTIONS>',
  };
  return { channel, budget: budget.summary() };
}

function projectParts(session: Session, config: Config, budget: ByteBudget): Part[] {
  const names = [...new Set([...NAMES, ...fallbackNames(config)])];
  const decidedBy = config.distrustedBy ?? budget.switchedOffBy;
  const fateOf = (file: SourceFile): Part => {
    const part = filePart(session, file, MappedText.withBom(file));
    if (isBlank(part.text.text)) return asEmpty(part);
    if (!decidedBy) return budget.spend(part, file);
    const reason = t("{0} switches the project's instruction files off.", decidedBy.label);
    return { ...part, status: 'disabled', reason, decidedBy, causes: [] };
  };
  const parts = config.folders.flatMap((folder) =>
    inFolder(session, folder, names, (file) => ({ part: fateOf(file), wins: true })),
  );
  const spoiler = parts.find(({ source }) => {
    const fault = source && session.files.read(source.path).fault;
    return fault === 'link-loop' || fault === 'unreadable';
  });
  if (!spoiler?.source) return parts;
  const reason = t('{0} cannot be read, which loses every file of the project.', spoiler.name);
  const link = { at: spoiler.source, label: spoiler.name };
  return parts.map((part) =>
    isSent(part) ? { ...part, status: 'dropped', reason, decidedBy: link, causes: [] } : part,
  );
}

/** One file a folder: the first that `wins` hides the rest. */
function inFolder(
  session: Session,
  folder: string,
  names: readonly string[],
  take: (file: SourceFile) => { part: Part; wins: boolean },
): Part[] {
  let winner: SourceFile | undefined;
  return names.flatMap((name) => {
    const path = paths.child(folder, name);
    const file = session.files.read(path);
    if (file.fault) {
      const isMet = !winner && !isAbsent(file);
      return isMet ? [unreadablePart('file', paths.display(path, session), path, file)] : [];
    }
    if (winner)
      return asHidden(session, filePart(session, file, MappedText.of(file)), file, winner);
    const { part, wins } = take(file);
    if (wins) winner = file;
    return part;
  });
}
