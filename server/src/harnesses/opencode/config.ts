// The config files that count for one working folder, in the order in which they are merged.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { perSession, type Session } from '../../model/session';
import { fieldOf, scalarOf, stringOf, type DataDocument, type DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { asObject, checked, Settings, type SettingsFormat } from '../kit/settings';
import { listOfStrings, oneOf, STRING, unless, type Shapes } from '../kit/shapes';
import { foldersOf, homeOf, NO_PROJECT, switchOn, usualHomeOf } from './places';

const NAMES = ['opencode.json', 'opencode.jsonc'];
const INLINE = 'OPENCODE_CONFIG_CONTENT';
const STRING_OR_PLACEHOLDER = /"(?:[^"\\\n]|\\.)*"?|\{(?:env|file):[^{}\n]+\}/g;

/** What a bare placeholder is read as. */
const isBare = (node: DataNode): boolean => scalarOf(node) === null;
const PATHS = unless(isBare, listOfStrings(unless(isBare, STRING)));
const ACTION = unless(
  (node) => isBare(node) || node.kind === 'map' || /\{(?:env|file):/.test(stringOf(node) ?? ''),
  oneOf('allow', 'ask', 'deny'),
);
const SHAPES: Shapes = {
  instructions: PATHS,
  skills: unless(({ kind }) => kind !== 'list', PATHS),
  'skills.paths': PATHS,
  permission: ACTION,
  'permission.*': ACTION,
  'permission.*.*': ACTION,
};

const FORMAT: SettingsFormat = {
  parse: (file) => asObject(file, parseConfig(file.text)),
  shapes: SHAPES,
  passesOver: ['missing', 'folder', 'broken-link'],
};

/** OpenCode fills placeholders in before it parses, so one may stand where a value should. */
function parseConfig(text: string): DataDocument {
  const json = text.replace(STRING_OR_PLACEHOLDER, (match) =>
    match.startsWith('"') ? match : 'null'.padEnd(match.length),
  );
  const document: DataDocument = text
    ? parseJson(json, { comments: true, trailingCommas: true })
    : { faults: [] };
  const newer = fieldOf(document.root, 'permissions')?.key;
  const message = msg('This version takes `permission`, not `permissions`.');
  return newer ? { faults: [...document.faults, { kind: 'syntax', ...newer, message }] } : document;
}

export const configOf = perSession((session) => {
  const { env, cwd, home } = session;
  const project = switchOn(session, NO_PROJECT) ? [] : foldersOf(session);
  const inFolder = (folder: string): string[] => NAMES.map((name) => paths.child(folder, name));
  const config = new Settings(session, FORMAT).load(
    paths.child(usualHomeOf(session), 'config.json'),
    ...inFolder(usualHomeOf(session)),
    ...(env.OPENCODE_CONFIG ? [paths.resolve(cwd, env.OPENCODE_CONFIG)] : []),
    ...project.toReversed().flatMap(inFolder),
    // Unlike the files above, of these folders the farthest wins.
    ...[...project, home].flatMap((folder) => inFolder(paths.child(folder, '.opencode'))),
    ...inFolder(homeOf(session)),
  );
  const { root, faults } = checked(parseConfig(env[INLINE] ?? ''), SHAPES);
  config.layers.push({ label: `\`${INLINE}\``, root });
  for (const { message } of faults) {
    config.notes.refuse(undefined, msg('`{0}` is no valid config. {1}', INLINE, message));
  }
  return config;
});

/** A string of the config with its `{env:NAME}` filled in. */
export function valueOf({ env }: Session, node: DataNode): string | undefined {
  return stringOf(node)?.replace(/\{env:([^{}]+)\}/g, (_, name: string) => env[name] ?? '');
}
