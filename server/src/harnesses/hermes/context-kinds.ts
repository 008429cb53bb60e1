// The four kinds of context file, and where each is looked for.
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { distinctBy } from '../../lists';
import type { Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Source } from '../../model/source';
import { encodingCause } from '../../model/unreadable';
import { instructionsIn } from '../kit/discovery';
import { unlessEmpty } from '../kit/instruction-parts';
import { universalText } from '../kit/python';
import { strip } from '../kit/white-space';
import { homeOf } from './config';
import type { Marked } from './size-cap';

export const OWN_NAMES = ['.hermes.md', 'HERMES.md'];
const AGENTS_NAMES = ['AGENTS.override.md', 'AGENTS.md', 'agents.md'];
const CLAUDE_NAMES = ['CLAUDE.md', 'claude.md'];
const CURSOR_NAME = '.cursorrules';
export const SHARED_NAMES = [...AGENTS_NAMES, ...CLAUDE_NAMES, CURSOR_NAME];

/** Each source gives at most one file: the first that has text. Its scope names its kind. */
export function sourceIn(
  session: Session,
  scope: string,
  folder: string,
  names: readonly string[],
): Source {
  const read = (file: SourceFile): Part => {
    const part = filePart(
      session,
      file,
      file.isUtf8 ? strip(universalText(file)) : MappedText.EMPTY,
    );
    return file.isUtf8
      ? unlessEmpty(part)
      : { ...part, status: 'dropped', causes: [encodingCause(file, 'drops')] };
  };
  // On a disk that ignores case, `agents.md` is AGENTS.md over again.
  const distinct = distinctBy(names, (name) => session.files.key(name));
  return instructionsIn(folder, distinct, { scope, read });
}

export function instructionSources(session: Session): Source[] {
  const { files, cwd } = session;
  const source = sourceIn.bind(undefined, session);
  const folders = paths.descent(findRoot(files, cwd) ?? cwd, cwd);
  const own = folders
    .toReversed()
    .flatMap((folder) => OWN_NAMES.map((name) => paths.child(folder, name)));
  const rules = files
    .list(paths.join(cwd, '.cursor', 'rules'))
    .filter(({ name }) => name.endsWith('.mdc'));
  const cursor = [CURSOR_NAME, ...rules.map(({ name }) => `.cursor/rules/${name}`)];
  return [
    source('identity', homeOf(session), ['SOUL.md']),
    source('own', cwd, own),
    ...folders.map((folder) => source('agents', folder, AGENTS_NAMES)),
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
export function kindsOf({ cwd }: Session): ContextKind[] {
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
      markerName: (label) => label,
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
