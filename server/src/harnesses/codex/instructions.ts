// Which AGENTS.md files Codex takes, and how it frames them.
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { isSent, type Channel, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { filePart, switchAt, switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import type { Fitted } from '../kit/budgets';
import { foundIn, instructionsIn } from '../kit/discovery';
import { allLostTo, asEmpty, oneOfEachSource, unlessEmpty } from '../kit/instruction-parts';
import { isBlank, trimmed } from '../kit/white-space';
import { allowanceOf, fitted } from './byte-budget';
import { configOf, homeOf } from './config';

export const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

export function instructionSources(session: Session): Source[] {
  const config = configOf(session);
  const customNames = (config.strings('project_doc_fallback_filenames') ?? [])
    .map((name) => name.trim())
    .filter((name) => name && !/[\\/]/.test(name));
  const names = [...new Set([...NAMES, ...customNames])];
  const read = (file: SourceFile): Part => {
    const part = filePart(session, file, MappedText.withBom(file));
    return isBlank(part.text.text) ? asEmpty(part) : part;
  };
  return [
    instructionsIn(homeOf(session), NAMES, {
      scope: 'user',
      read: (file) => unlessEmpty(filePart(session, file, trimmed(MappedText.withBom(file)))),
    }),
    ...config.folders.map((folder) =>
      instructionsIn(folder, names, { scope: 'project', read, customNames }),
    ),
  ];
}

export function instructionsOf(session: Session, found: readonly Found[]): Fitted {
  // In the project, even an empty file hides the others of its folder.
  const wins = ({ source, part }: Found): boolean => source.scope === 'project' || isSent(part);
  const chosen = oneOfEachSource(session, found, wins);
  const fromHome = foundIn(chosen, 'user').map(({ part }) => part);
  const { parts: fromProject, budget } = projectParts(session, foundIn(chosen, 'project'));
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
  return { channel, budgets: [budget] };
}

function projectParts(session: Session, found: readonly Found[]): ReturnType<typeof fitted> {
  const config = configOf(session);
  const allowance = allowanceOf(config);
  // A budget of nothing is how people turn the project's files off.
  const by = config.distrustedBy ?? (allowance.limit === 0 ? allowance.setting : undefined);
  const off =
    by && switchAt(by, msg("{0} switches the project's instruction files off.", by.label));
  const on = found.map((each) =>
    isSent(each.part) ? { ...each, part: switchedOff(each.part, off) } : each,
  );
  const { parts, budget } = fitted(on, allowance);
  const isSpoiler = ({ path }: Found): boolean =>
    ['link-loop', 'unreadable'].includes(session.files.read(path).fault ?? '');
  const { source: at, name: label = '' } = found.find(isSpoiler)?.part ?? {};
  const reason = msg('{0} cannot be read, which loses every file of the project.', label);
  return { parts: at ? allLostTo({ at, label }, reason, parts) : parts, budget };
}
