// The config files that count for one working folder, in the order in which they are merged.
import type { Cause, Link } from '../../model/cause';
import type { Refusal } from '../../model/assembly';
import { stringOf, type DataNode } from '../../syntax/data';
import * as paths from '../../files/paths';
import { perFile, type Range, type SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { fatalConfig, refusalsOf } from '../kit/config-faults';
import { isAbsent, unreadableCause } from '../../model/unreadable';
import { parseConfig } from './config-file';
import { foldersOf, homeOf, NO_PROJECT, switchOn, usualHomeOf } from './places';

const NAMES = ['opencode.json', 'opencode.jsonc'];
const INLINE = 'OPENCODE_CONFIG_CONTENT';

export interface Layer {
  /** The file as people know it, or the variable. */
  readonly label: string;
  readonly file?: SourceFile;
  readonly root?: DataNode;
}

export interface Config {
  readonly layers: readonly Layer[];
  readonly causes: readonly Cause[];
  readonly refusals: readonly Refusal[];
}

const parsed = perFile((file) => parseConfig(file.text));

export function configOf(session: Session): Config {
  return session.files.memo(configOf, session.key, () => load(session));
}

export function linkInto({ file, label }: Layer, range: Range): Link | undefined {
  return file && { at: file.at(range), label };
}

/** A string of the config with its `{env:NAME}` filled in. */
export function valueOf({ env }: Session, node: DataNode): string | undefined {
  return stringOf(node)?.replace(/\{env:([^{}]+)\}/g, (_, name: string) => env[name] ?? '');
}

function load(session: Session): Config {
  const layers: Layer[] = [];
  const causes: Cause[] = [];
  for (const path of candidates(session)) {
    const file = session.files.read(path);
    if (file.fault) {
      if (!isAbsent(file) && file.fault !== 'broken-link') causes.push(unreadableCause(path, file));
      continue;
    }
    const { root, faults } = parsed(file);
    layers.push({ label: paths.display(path, session), file, root });
    for (const fault of faults) causes.push(fatalConfig(file.at(fault), fault.message));
  }
  const inline = parseConfig(session.env[INLINE] ?? '');
  if (inline.root) layers.push({ label: `\`${INLINE}\``, root: inline.root });
  const ofInline = inline.faults.map(({ message }) => ({
    message: t('`{0}` is no valid config. {1}', INLINE, message),
  }));
  return { layers, causes, refusals: [...refusalsOf(causes), ...ofInline] };
}

function candidates(session: Session): Set<string> {
  const { env, cwd, home } = session;
  const project = switchOn(session, NO_PROJECT) ? [] : foldersOf(session);
  const folders = [
    ...project.toReversed(),
    // Unlike the files above, of these folders the farthest wins.
    ...[...project, home].map((folder) => paths.child(folder, '.opencode')),
    homeOf(session),
  ];
  const inFolder = (folder: string): string[] => NAMES.map((name) => paths.child(folder, name));
  return new Set([
    paths.child(usualHomeOf(session), 'config.json'),
    ...inFolder(usualHomeOf(session)),
    ...(env.OPENCODE_CONFIG ? [paths.resolve(cwd, env.OPENCODE_CONFIG)] : []),
    ...folders.flatMap(inFolder),
  ]);
}
