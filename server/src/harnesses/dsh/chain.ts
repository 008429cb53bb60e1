// The instruction files from the home down to the working folder, before the budget.
import { MappedText } from '../../model/mapped-text';
import type { Part } from '../../model/assembly';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { findRoot } from '../../files/search';
import { encodingCause, isAbsent, unreadablePart } from '../../model/unreadable';
import type { Config } from './config';
import { defaultHome, homeOf } from './home';
import { isReadableText } from './text';

export const CANDIDATES = ['AGENTS.md', 'CLAUDE.md'];
export const LOCAL_CANDIDATES = ['AGENTS.local.md', 'CLAUDE.local.md'];
const MAX_SOURCE_BYTES = 1_048_576;

/** A file that wants room in the message. `raw` is its text before escaping. */
export interface ChainFile {
  readonly part: Part;
  readonly raw?: MappedText;
}

export function candidatesOf(config: Config): string[] {
  return [
    ...(config.strings('instructionFileCandidates') ?? CANDIDATES),
    ...(config.strings('localInstructionFileCandidates') ?? LOCAL_CANDIDATES),
  ].filter((name) => !/^\.{0,2}$|[\\/]/.test(name));
}

export function escapeFrame(text: MappedText): MappedText {
  return text.replace(/<\/system-reminder>/g, '<\\/system-reminder>');
}

const textsOf = perFile((file) => {
  const raw = MappedText.of(file);
  return { raw, escaped: escapeFrame(raw), trimmed: file.text.trim() };
});

export function chainOf(session: Session, config: Config): ChainFile[] {
  const { files, cwd } = session;
  const home = homeOf(session, config.string('dshHome'));
  const root = findRoot(files, cwd, config.strings('projectRootMarkers')) ?? cwd;
  const homeFile = paths.child(home, 'AGENTS.md');
  const homeName = home === defaultHome(session) ? '~/.dsh/AGENTS.md' : '$DSH_HOME/AGENTS.md';
  const names = [...new Set(candidatesOf(config))];
  const groups = [
    [{ path: homeFile, name: homeName }],
    ...paths.descent(root, cwd).map((folder) =>
      names
        .map((name) => paths.child(folder, name))
        .filter((path) => path !== homeFile)
        .map((path) => ({ path, name: paths.relative(root, path) })),
    ),
  ];
  return groups.flatMap((group) => {
    const kept: Kept[] = [];
    return group.flatMap(({ path, name }): ChainFile[] => {
      const file = files.read(path);
      if (!file.fault) return [chainFile(file, name, config, kept)];
      return isAbsent(file) ? [] : [{ part: unreadablePart('file', name, path, file) }];
    });
  });
}

interface Kept {
  readonly trimmed: string;
  readonly file: SourceFile;
  readonly name: string;
}

/** `kept` holds the folder's earlier files, and gains this one unless it is skipped. */
function chainFile(file: SourceFile, name: string, config: Config, kept: Kept[]): ChainFile {
  const { raw, escaped, trimmed } = textsOf(file);
  const part: Part = {
    kind: 'file',
    name,
    status: 'loaded',
    text: escaped,
    prefix: `Instructions from: ${name}\n\n`,
    source: file.firstLine(),
  };
  const limit = config.number('maxSourceBytes') ?? MAX_SOURCE_BYTES;
  if (file.size > limit) return { part: tooLarge(part, file, limit, config) };
  if (!isReadableText(file)) {
    return { part: { ...part, status: 'dropped', causes: [encodingCause(file, 'drops')] } };
  }
  const twin = kept.find((each) => each.trimmed === trimmed);
  if (twin) {
    const reason = t('It has the same text as {0}.', twin.name);
    const overriddenBy = { at: twin.file.firstLine(), label: twin.name };
    return { part: { ...part, status: 'duplicate', reason, overriddenBy } };
  }
  kept.push({ trimmed, file, name });
  return { part, raw };
}

function tooLarge(part: Part, file: SourceFile, limit: number, config: Config): Part {
  const setting = config.at('maxSourceBytes');
  const cause = {
    code: 'budget',
    at: file.at({ start: 0, end: file.text.length }),
    severity: 'warning',
    effect: t('leave this file out'),
    reason: t(
      'It has {0} bytes, and no file over {1} is read (`maxSourceBytes`).',
      file.size,
      limit,
    ),
    advice: t('Shorten it, or move detail into skills.'),
    related: setting ? [{ at: setting, label: 'maxSourceBytes' }] : [],
  } as const;
  return { ...part, status: 'dropped', causes: [cause] };
}
