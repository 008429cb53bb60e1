// Help in a harness's own config files, for the release that applies.
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import { t } from '../../i18n';
import type { SettingsHelp } from '../../model/harness';
import type { Session } from '../../model/session';
import type { Subject } from './subject';
import type { FieldHelp, Suggestions } from './suggestion';
import type { YamlCursor } from './yaml-cursor';

interface Helper {
  readonly help: SettingsHelp;
  readonly session: Session;
  readonly release: string;
}

export function helperOf({ project, file }: Subject): Helper | undefined {
  const name = paths.basename(file.path);
  const harness = HARNESSES.find(({ patterns }) => patterns.config?.includes(name));
  if (!harness?.settingsHelp) return undefined;
  const session = project.session(harness);
  const release = `${harness.title} ${session.release.version}`;
  return { help: harness.settingsHelp, session, release };
}

export function settingsAt(
  { help, session, release }: Helper,
  path: readonly string[],
  { maps }: YamlCursor,
): FieldHelp[] {
  const readers = t('Read by {0}.', release);
  return help.keysAt(session, path, maps).map((key) => ({ ...key, readers, matters: true }));
}

/** For a line that holds no more than a word. */
export function snippetsAt(subject: Subject, offset: number): Suggestions | undefined {
  const { file } = subject;
  const helper = helperOf(subject);
  const line = file.lineAt(offset);
  const word = /^ *([\w-]*)$/.exec(file.text.slice(line.start, line.end))?.[1];
  if (!helper || word === undefined) return undefined;
  const items = helper.help.snippets(helper.session, paths.basename(file.path));
  return {
    range: { start: line.end - word.length, end: line.end },
    items: items.map(({ label, detail, lines }) => ({
      label,
      detail,
      kind: 'snippet',
      text: lines.join('\n'),
    })),
  };
}
