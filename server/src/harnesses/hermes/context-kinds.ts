// The four kinds of context file, and where each is looked for.
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import { BOM, perFile, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { distinctBy } from '../../lists';
import { isSent, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Source } from '../../model/source';
import { encodingCause } from '../../model/unreadable';
import { instructionsIn } from '../kit/discovery';
import { asEmpty } from '../kit/instruction-parts';
import { universalText } from '../kit/python';
import { upgradeCause } from '../kit/releases';
import { strip } from '../kit/white-space';
import { profileOf } from './profiles';
import { isLater, LATER, onlyLater, RECORDED } from './releases';
import type { Marked } from './size-cap';

export const OWN_NAMES = ['.hermes.md', 'HERMES.md'];
const OVERRIDE_NAME = 'AGENTS.override.md';
const AGENTS_NAMES = ['AGENTS.md', 'agents.md'];
const CLAUDE_NAMES = ['CLAUDE.md', 'claude.md'];
const CURSOR_NAME = '.cursorrules';
/** Those that the recorded release takes from a subfolder. */
export const SHARED_NAMES = [...AGENTS_NAMES, ...CLAUDE_NAMES, CURSOR_NAME];
export const ALL_NAMES = [...OWN_NAMES, OVERRIDE_NAME, ...SHARED_NAMES];

const strippedText = perFile((file) => strip(universalText(file)));
/** The recorded release strips the text first, so the white space after a BOM stays. */
const strippedBeforeBom = perFile((file) =>
  strip(MappedText.join([BOM, universalText(file)])).slice(BOM.length),
);

function partOf(session: Session, file: SourceFile, scope: string): Part {
  if (!file.isUtf8) {
    const causes = [encodingCause(file, 'drops')];
    return { ...filePart(session, file, MappedText.EMPTY), status: 'dropped', causes };
  }
  // The identity is stripped once more when the prompt is joined.
  const bomIsText = file.hasBom && !isLater(session) && scope !== 'identity';
  const part = filePart(session, file, bomIsText ? strippedBeforeBom(file) : strippedText(file));
  return part.text.length > 0 || bomIsText ? part : asEmpty(part);
}

/** The later source follows no link out of the project. In the home, that is the file's folder. */
function confined(session: Session, project: string, file: SourceFile, part: Part): Part {
  const { files } = session;
  if (!isSent(part) || !files.isLink(file.path)) return part;
  const top = paths.isWithin(project, session.home) ? paths.dirname(file.path) : project;
  const real = files.realPath(file.path);
  if (paths.isWithin(files.realPath(top), real)) return part;
  const cause = upgradeCause(session, file.firstLine(), {
    version: LATER,
    effect: msg('skip this file'),
    reason: msg(
      'Going by its docs, no release after {0} follows a link out of {1}, and this one leads to {2}.',
      RECORDED,
      paths.display(top, session),
      paths.display(real, session),
    ),
    advice: msg('Put the file itself there.'),
  });
  return { ...part, causes: [cause], ...(isLater(session) && { status: 'dropped' }) };
}

/** Each source gives at most one file: the first that has text. Its scope names its kind. */
export function sourceIn(
  session: Session,
  scope: string,
  folder: string,
  names: readonly string[],
): Source {
  const { files, cwd } = session;
  const read = (file: SourceFile): Part => {
    const part = partOf(session, file, scope);
    if (scope === 'identity') return part;
    const isNew =
      paths.basename(file.path) === OVERRIDE_NAME || (scope === 'agents' && folder !== cwd);
    const project = scope === 'later' ? cwd : (findRoot(files, cwd) ?? cwd);
    const own = confined(session, project, file, part);
    return isNew && isSent(own) ? { ...own, reason: onlyLater() } : own;
  };
  // On a disk that ignores case, `agents.md` is AGENTS.md over again.
  const distinct = distinctBy(names, (name) => files.key(name));
  return instructionsIn(folder, distinct, { scope, read });
}

export function instructionSources(session: Session): Source[] {
  const { files, cwd } = session;
  const source = sourceIn.bind(undefined, session);
  const folders = paths.descent(findRoot(files, cwd) ?? cwd, cwd);
  const own = folders
    .toReversed()
    .flatMap((folder) => OWN_NAMES.map((name) => paths.child(folder, name)));
  const agents = isLater(session)
    ? folders.map((folder) => source('agents', folder, [OVERRIDE_NAME, ...AGENTS_NAMES]))
    : [source('agents', cwd, AGENTS_NAMES)];
  const rules = files
    .list(paths.join(cwd, '.cursor', 'rules'))
    .filter(({ name }) => name.endsWith('.mdc'));
  const cursor = [CURSOR_NAME, ...rules.map(({ name }) => `.cursor/rules/${name}`)];
  return [
    source('identity', profileOf(session).folder, ['SOUL.md']),
    source('own', cwd, own),
    ...agents,
    source('claude', cwd, CLAUDE_NAMES),
    ...cursor.map((name) => source('cursor', cwd, [name])),
  ];
}

export interface ContextKind {
  readonly scope: string;
  /** Whether a file that exists takes its slot even when it has no text. */
  readonly emptyWins?: boolean;
  readonly skipsRepeats?: boolean;
  /** What stands in a file's heading. */
  label(path: string): string;
  clean?(content: MappedText): MappedText;
  /** The name of a file in its marker, where each is capped alone. */
  markerName?(label: string): string;
  /** Where several files are also capped as one. */
  readonly together?: Marked;
  readonly separator?: string;
  readonly suffix?: string;
}

/** Best first. */
export function kindsOf(session: Session): ContextKind[] {
  const { cwd } = session;
  return [
    {
      scope: 'own',
      emptyWins: true,
      label: paths.basename,
      clean: withoutFrontmatter,
      markerName: () => '.hermes.md',
    },
    {
      scope: 'agents',
      skipsRepeats: true,
      label: (path) => paths.relative(cwd, path),
      markerName: (label) => (isLater(session) ? label : 'AGENTS.md'),
      together: { name: 'AGENTS.md (directory chain)', path: paths.child(cwd, 'AGENTS.md') },
      separator: '\n\n',
    },
    { scope: 'claude', label: paths.basename, markerName: () => 'CLAUDE.md' },
    {
      scope: 'cursor',
      label: (path) => paths.relativePosix(cwd, path),
      together: { name: CURSOR_NAME, path: paths.child(cwd, CURSOR_NAME) },
      suffix: '\n\n',
    },
  ];
}

/** Frontmatter with nothing after it stays. */
function withoutFrontmatter(content: MappedText): MappedText {
  const close = content.text.startsWith('---') ? content.text.indexOf('\n---') : -1;
  if (close < 0) return content;
  const rest = content.slice(close + '\n---'.length);
  return rest.length > 0 ? rest.slice(rest.text.search(/[^\n]/)) : content;
}
