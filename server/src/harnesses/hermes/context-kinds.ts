// The four kinds of context file, and where each is looked for.
import type { MappedText } from '../../model/mapped-text';
import * as paths from '../../files/paths';
import type { Session } from '../../model/harness';
import { findRoot } from '../../files/search';
import type { Subject } from './size-cap';

export const OWN_NAMES = ['.hermes.md', 'HERMES.md'];
export const AGENTS_NAMES = ['AGENTS.override.md', 'AGENTS.md', 'agents.md'];
export const CLAUDE_NAMES = ['CLAUDE.md', 'claude.md'];
export const CURSOR_NAME = '.cursorrules';

export interface Kind {
  /** Each slot gives at most one file: the first that has text. */
  readonly slots: readonly (readonly string[])[];
  /** Whether a file that exists takes its slot even when it has no text. */
  readonly emptyWins?: boolean;
  readonly skipsRepeats?: boolean;
  /** What stands in a file's heading. */
  label(path: string): string;
  clean?(content: MappedText): MappedText;
  /** The name of a file in its marker, where each is capped alone. */
  markerName?(label: string): string;
  /** Where several files are also capped as one. */
  readonly together?: Subject;
  readonly separator?: string;
  readonly suffix?: string;
}

/** Best first. */
export function kindsOf({ files, cwd }: Session): Kind[] {
  const folders = paths.descent(findRoot(files, cwd) ?? cwd, cwd);
  const inFolder = (folder: string, names: readonly string[]): string[] =>
    names.map((name) => paths.child(folder, name));
  const rules = paths.join(cwd, '.cursor', 'rules');
  const ruleNames = files.list(rules).flatMap(({ name }) => (name.endsWith('.mdc') ? name : []));
  const cursorRules = paths.child(cwd, CURSOR_NAME);
  return [
    {
      slots: [folders.toReversed().flatMap((folder) => inFolder(folder, OWN_NAMES))],
      emptyWins: true,
      label: paths.basename,
      clean: withoutFrontmatter,
      markerName: () => '.hermes.md',
    },
    {
      slots: folders.map((folder) => inFolder(folder, AGENTS_NAMES)),
      skipsRepeats: true,
      label: (path) => paths.relative(cwd, path),
      markerName: (label) => label,
      together: { name: 'AGENTS.md (directory chain)', path: paths.child(cwd, 'AGENTS.md') },
      separator: '\n\n',
    },
    { slots: [inFolder(cwd, CLAUDE_NAMES)], label: paths.basename, markerName: () => 'CLAUDE.md' },
    {
      slots: [cursorRules, ...inFolder(rules, ruleNames)].map((path) => [path]),
      label: (path) => paths.relativePosix(cwd, path),
      together: { name: CURSOR_NAME, path: cursorRules },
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
