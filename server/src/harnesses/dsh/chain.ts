// The instruction files from the home down to the working folder, before the budget.
import { sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { filePart, sameTextAs, type PartStatus } from '../../model/parts';
import { perSession, type Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { encodingCause } from '../../model/unreadable';
import { budgetCause } from '../kit/budgets';
import { instructionsIn } from '../kit/discovery';
import { activeRows, compositionOf, type Composition } from './composition';
import type { Config } from './config';
import { agentsHomeOf, defaultHome, homeOf, isReadableText } from './home';
import { has } from './releases';
import { configOf } from './row';

const CANDIDATES = ['AGENTS.md', 'CLAUDE.md'];
const LOCAL_CANDIDATES = ['AGENTS.local.md', 'CLAUDE.local.md'];
export const NAMES = [...CANDIDATES, ...LOCAL_CANDIDATES];
const MAX_SOURCE_BYTES = 1_048_576;

/** Of several rows, the one that starts first is sent, and the profile's start before a preset's. */
export function instructionsConfig(composition: Composition): Config {
  const rows = activeRows(composition, 'agent-instructions');
  return configOf(rows.find((row) => composition.hostRows.includes(row)) ?? rows[0]);
}

/** All of the composition that the sources depend on, so that editing a persona redoes no skill. */
const placesOf = perSession((session) => {
  const config = instructionsConfig(compositionOf(session));
  const names = [
    ...(config.strings('instructionFileCandidates') ?? CANDIDATES),
    ...(config.strings('localInstructionFileCandidates') ?? LOCAL_CANDIDATES),
  ].filter((name) => !/^\.{0,2}$|[\\/]/.test(name));
  const root =
    findRoot(session.files, session.cwd, config.strings('projectRootMarkers')) ?? session.cwd;
  const isShared = has(session.release, 'sharedHome');
  const home = homeOf(session, isShared ? undefined : config.string('dshHome'));
  const shared = agentsHomeOf(session);
  const homes = [
    { folder: home, shown: home === defaultHome(session) ? '~/.dsh' : '$DSH_HOME' },
    {
      folder: shared,
      shown: shared === paths.child(session.home, '.agents') ? '~/.agents' : '$DSH_AGENTS_HOME',
    },
  ].slice(0, isShared && shared !== home ? 2 : 1);
  return { homes, root, names: [...new Set(names)] };
}, sameJson);

export function instructionSources(session: Session): Source[] {
  const { homes, root } = placesOf(session);
  return [
    ...homes.map(({ folder, shown }) => {
      const read = (file: SourceFile): Part => partOf(session, file, `${shown}/AGENTS.md`);
      return instructionsIn(folder, ['AGENTS.md'], { scope: 'user', read });
    }),
    ...paths.descent(root, session.cwd).map((folder) => sourceIn(session, folder)),
  ];
}

export function sourceIn(session: Session, folder: string): Source {
  const { homes, root, names } = placesOf(session);
  const isHome = homes.some((home) => home.folder === folder);
  return instructionsIn(folder, isHome ? names.filter((name) => name !== 'AGENTS.md') : names, {
    customNames: names.filter((name) => !NAMES.includes(name)),
    read: (file) => partOf(session, file, nameOf(session, paths.relative(root, file.path))),
  });
}

/** dsh has these two names for its homes, and marks a folder of the project that has one too. */
function nameOf({ release }: Session, relative: string): string {
  const separator = /^(?:user|agents)-global([\\/])/.exec(relative)?.[1];
  return separator && has(release, 'sharedHome') ? `.${separator}${relative}` : relative;
}

function partOf(session: Session, file: SourceFile, name: string): Part {
  const part = filePart(session, file, escapeFrame(MappedText.of(file)));
  return { ...part, name, prefix: `Instructions from: ${name}\n\n`, causes: [] };
}

export function escapeFrame(text: MappedText): MappedText {
  return text.replace(/<\/system-reminder>/g, '<\\/system-reminder>');
}

/** Skips what is too large, what is not text, and what an earlier file of its folder or the homes says too. */
export function screened(found: readonly Found[], config: Config): Found[] {
  const limit = config.number('maxSourceBytes') ?? MAX_SOURCE_BYTES;
  const kept: Found[] = [];
  const groupOf = (source: Source): unknown => source.scope ?? source;
  const lossOf = (file: SourceFile, source: Source): PartStatus | undefined => {
    if (file.size > limit) {
      const cause = budgetCause(file.whole(), msg('leave this file out'), {
        reason: msg(
          'It has {0} bytes, and no file over {1} is read (`maxSourceBytes`).',
          file.size,
          limit,
        ),
        advice: msg('Shorten it, or move detail into skills.'),
        related: [config.link('maxSourceBytes')],
      });
      return { status: 'dropped', causes: [cause] };
    }
    if (!isReadableText(file)) return { status: 'dropped', causes: [encodingCause(file, 'drops')] };
    const twin = kept.find(
      (each) =>
        groupOf(each.source) === groupOf(source) && each.file?.text.trim() === file.text.trim(),
    )?.part;
    return twin?.source && sameTextAs({ at: twin.source, label: twin.name });
  };
  return found.map((each) => {
    const loss = each.file && lossOf(each.file, each.source);
    if (!loss) kept.push(each);
    return loss ? { ...each, part: { ...each.part, ...loss } } : each;
  });
}
