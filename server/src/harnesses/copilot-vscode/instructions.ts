// The files that are attached to a request: always, or for a file that the user has attached.
import * as paths from '../../files/paths';
import { isPresent } from '../../files/search';
import { msg } from '../../i18n';
import { distinctBy } from '../../lists';
import { isSent, type Channel, type Part } from '../../model/assembly';
import { wasSent, type Past } from '../../model/conversation';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { foldersDownTo, notYetSent, onceEach } from '../kit/discovery';
import { attachment, withoutCopies } from './attachments';
import { configOf, isCurrent, type Config } from './config';
import { globMatcher } from './rules';

const OWN_NAME = 'copilot-instructions.md';

/** These names count in any letter case. */
function named(
  session: Session,
  root: string,
  names: string[],
  setting: Parameters<Config['off']>[0],
): Source {
  const wanted = names.map((name) => name.toLowerCase());
  return {
    kind: 'instructions',
    root,
    finder: {
      find: (files) =>
        files
          .list(root)
          .filter(({ name }) => wanted.includes(name.toLowerCase()))
          .map(({ name }) => paths.child(root, name))
          .filter((path) => isPresent(files, path)),
    },
    read: (file) => attachment(session, file),
    off: configOf(session).off(setting),
  };
}

export function instructionSources(session: Session): Source[] {
  const { folders } = configOf(session);
  const { home } = session;
  const inEach = (name: string, tops = folders): string[] =>
    tops.map((top) => paths.child(top, name));
  return [
    ...[...inEach('.github'), ...inEach('.copilot', isCurrent(session) ? [home] : [])].map((root) =>
      named(session, root, [OWN_NAME], 'github.copilot.chat.codeGeneration.useInstructionFiles'),
    ),
    ...folders.flatMap((root) => [
      named(session, root, ['AGENTS.md'], 'chat.useAgentsMdFile'),
      named(session, root, ['CLAUDE.md', 'CLAUDE.local.md'], 'chat.useClaudeMdFile'),
    ]),
    ...inEach('.claude', [...new Set([...folders, home])]).map((root) =>
      named(session, root, ['CLAUDE.md'], 'chat.useClaudeMdFile'),
    ),
  ];
}

/** The rules, then Copilot's own files, then the rest, in the order of their addresses. */
export function instructionsOf(session: Session, found: readonly Found[]): Channel {
  const { files } = session;
  const isOwn = ({ path }: Found): number => Number(path.toLowerCase().endsWith(OWN_NAME));
  const addressOf = ({ path }: Found): string =>
    path.split(/[\\/]/).map(encodeURIComponent).join('/');
  const rules = found.filter(({ source }) => source.kind === 'rule');
  // A link is dropped for its target, wherever that comes.
  const always = onceEach(
    session,
    found
      .filter(({ source }) => source.kind !== 'rule')
      .sort((a, b) => Number(files.isLink(a.path)) - Number(files.isLink(b.path))),
  ).sort((a, b) => isOwn(b) - isOwn(a) || addressOf(a).localeCompare(addressOf(b), 'en'));
  const parts = distinctBy([...rules, ...always], ({ path }) => path).map(({ part }) => part);
  return { id: 'instructions', parts: withoutCopies(session, parts), separator: '\n' };
}

/** For a file that the user has attached. The model's own reading adds nothing. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  const sources = foldersDownTo(session, path).map((folder) =>
    named(session, folder, ['AGENTS.md'], 'chat.useAgentsMdFile'),
  );
  const off = configOf(session).off('chat.useNestedAgentsMdFiles');
  const nested = notYetSent(session, past.find(sources), past).map(({ part }): Part => {
    const reason = msg('The model is told its path, and may read it.');
    return off || !isSent(part) ? switchedOff(part, off) : { ...part, status: 'on-demand', reason };
  });
  const rules = past.parts
    .filter(({ status, when, source }) => {
      if (status !== 'on-demand' || when?.on !== 'read' || wasSent(past, source?.path))
        return false;
      return globMatcher(when.globs ?? [])(path.replaceAll('\\', '/'));
    })
    .map((part): Part => ({ ...part, status: 'loaded', role: 'system', when: undefined }));
  return [...withoutCopies(session, rules, past.parts), ...nested];
}
