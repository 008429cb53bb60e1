// What goes into a harness's home so that its agent is shown the findings that its edits cause.
import { sameJson, type Files } from '../../files/files';
import { BOM, fileOf, type SourceFile } from '../../files/source-file';
import { removeFile, replaceFile } from '../../host/replace-file';
import { sentences, t } from '../../i18n';
import type { Harness } from '../../model/harness';
import type { HookCommand, HookFile } from '../../model/hook';
import type { Machine } from '../../model/session';
import { describeFault } from '../../model/unreadable';
import { HOOK_NAME } from '../../protocol';
import { itemsOf, toPlain, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { parseYaml } from '../../syntax/yaml';
import { withEntry, withoutEntry, type Settings } from './list-entry';

export interface HookChange {
  readonly path: string;
  /** An empty one is not left behind, since it would be a sign that the harness is in use. */
  readonly home: string;
  readonly present?: SourceFile;
  /** The whole new text, with its BOM; nothing if the file is removed. */
  readonly text?: string;
  /** Preamble's own text in it. The user's other settings, which may hold keys, are never shown. */
  readonly own: string;
}

/** A file of the home cannot be changed. */
export class HookError extends Error {
  constructor(path: string, reason: string) {
    super(t('{0} was not written. {1}', path, reason));
  }
}

export interface HookSetUp {
  readonly files: Files;
  readonly machine: Machine;
  /** The path of the hook's script. */
  readonly script: string;
}

/** Empty where all is as it should be. */
export function hookChangesOf(
  { files, machine, script }: HookSetUp,
  harness: Harness,
  isWanted: boolean,
): HookChange[] {
  const home = harness.homeOf({ ...machine, files });
  const all = harness.hook?.files(home, commandOf(machine, script, harness)) ?? [];
  // A file is there before another names it, and goes after.
  return (isWanted ? all : all.toReversed()).flatMap((wanted) => {
    const { path } = wanted;
    const read = files.read(path);
    if (read.fault && read.fault !== 'missing')
      throw new HookError(path, String(describeFault(read)));
    const present = read.fault ? undefined : read;
    if (present && !present.isUtf8)
      throw new HookError(path, t('It is not UTF-8, so writing it would change other bytes.'));
    const next = textOf(wanted, present?.text, isWanted);
    const isEmptied = next !== present?.text && /^\s*(?:\{\}|\[\])\s*$/.test(next ?? '');
    const text = isEmptied && !files.isLink(path) ? undefined : next;
    if (text === present?.text) return [];
    const own = 'text' in wanted ? wanted.text : JSON.stringify(wanted.entry, undefined, 2);
    return { path, home, present, own, text: text && (present?.hasBom ? BOM : '') + text };
  });
}

export function applyHookChange({ path, home, present, text }: HookChange): void {
  const refusal =
    text === undefined
      ? present && removeFile(path, present.bytes(), home)
      : replaceFile(path, present?.bytes(), Buffer.from(text));
  if (refusal) throw new HookError(path, refusal);
}

export function connectionInWords({ title, hook }: Harness, isConnected: boolean): string {
  return isConnected
    ? sentences(t('{0} is connected from its next start.', title), hook?.advice?.())
    : t('{0} is disconnected.', title);
}

function commandOf({ platform }: Machine, script: string, { id }: Harness): HookCommand {
  const quoted = platform === 'win32' ? `"${script}"` : `'${script.replaceAll("'", `'\\''`)}'`;
  return { words: ['node', script, id], line: `node ${quoted} ${id}` };
}

function textOf(wanted: HookFile, now: string | undefined, isWanted: boolean): string | undefined {
  const { path } = wanted;
  if ('text' in wanted) {
    if (now === undefined || now.includes(HOOK_NAME)) return isWanted ? wanted.text : undefined;
    if (isWanted) throw new HookError(path, t('Preamble did not write the file that is there.'));
    return now;
  }
  const { keys, entry } = wanted;
  const settings = settingsOf(path, now ?? '');
  const textAt = ({ start, end }: { start: number; end: number }): string =>
    settings.file.text.slice(start, end);
  const own = itemsOf(valueAt(settings.root, ...keys)).find((each) =>
    textAt(each).includes(HOOK_NAME),
  );
  if (own && isWanted && sameJson(toPlain(own), entry)) return now;
  const without = own ? withoutEntry(settings, keys, own) : now;
  if (!isWanted) return without;
  const text = withEntry(own ? settingsOf(path, without ?? '') : settings, keys, entry);
  if (text === undefined) throw new HookError(path, t('It has no place for a list of hooks.'));
  return text;
}

function settingsOf(path: string, text: string): Settings {
  const file = fileOf(path, text);
  const isYaml = /\.ya?ml$/.test(path);
  if (!text.trim()) return { file, isYaml };
  const { root, faults } = isYaml
    ? parseYaml(text)
    : parseJson(text, { comments: true, trailingCommas: true });
  const [fault] = faults;
  if (!fault) return { file, root, isYaml };
  const line = file.positionAt(fault.start).line + 1;
  throw new HookError(path, t('Correct its line {0}, and run this again.', line));
}
