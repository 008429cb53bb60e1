// A workspace's `agent.json` and `skill.json`.
import type { Files } from '../../files/files';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import { didYouMeanAny } from '../../model/candidates';
import { limitCause } from '../../model/cause';
import type { Session } from '../../model/session';
import { fieldsOf, scalarOf, stringOf, valueAt, type Field } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { allNearest } from '../../syntax/nearest';
import { Notes } from '../kit/notes';
import { isNone } from '../kit/python';
import { asObject, checked, Settings, type SettingsFormat } from '../kit/settings';
import { BOOLEAN, STRINGS, unless } from '../kit/shapes';
import { AGENT_FILE, DEFAULT_FILES } from './workspace';

export const FILE_LIST = 'system_prompt_files';

/** As pydantic reads a boolean. */
const [ON, OFF] = [/^(?:t|true|y|yes|on|1)$/i, /^(?:f|false|n|no|off|0)$/i];

const AGENT: SettingsFormat = {
  parse: (file) => asObject(file, parseJson(file.text)),
  shapes: {
    [FILE_LIST]: STRINGS,
    'heartbeat.enabled': unless(
      (node) => [ON, OFF].some((words) => words.test(String(scalarOf(node)))),
      BOOLEAN,
    ),
  },
};

const MANIFEST: SettingsFormat = {
  parse: ({ text }) => parseJson(text),
  outcome: () => ({ severity: 'error', effect: msg('use no skill of this workspace') }),
};

export function agentOf(session: Session, workspace: string, notes?: Notes): Settings {
  return new Settings(session, AGENT, notes).load(paths.child(workspace, AGENT_FILE));
}

export function hasHeartbeat(agent: Settings): boolean {
  return ON.test(String(scalarOf(agent.get('heartbeat', 'enabled')?.node)));
}

/** Those past Preamble's limit are reported by `notesOf`. */
export function listedNames(agent: Settings): readonly string[] {
  return (agent.strings(FILE_LIST) ?? DEFAULT_FILES).slice(0, LIMITS.includedFiles);
}

/** The entries of `skill.json`, by the skill's folder. */
export function manifestOf(
  files: Files,
  workspace: string,
): ReadonlyMap<string, Field & { file: SourceFile }> {
  const file = files.tryRead(paths.child(workspace, 'skill.json'));
  return file ? entriesIn(file) : new Map();
}

const entriesIn = perFile((file) => {
  const skills = fieldsOf(valueAt(checked(MANIFEST.parse(file), {}).root, 'skills'));
  return new Map(skills.map((field) => [field.name, { ...field, file }]));
});

/** Without `channels` it starts, but no way of sending it a message does. */
function checkRequired(agent: Settings, notes: Notes): void {
  const [{ file, root } = {}] = agent.layers;
  const missing = ['id', 'name', 'channels'].find((key) => isNone(valueAt(root, key)));
  if (!file || !root || !missing) return;
  const effect = msg('fail at every message');
  const reason = msg('It has no `{0}`.', missing);
  notes.stop({ code: 'config', at: file.firstLine(), severity: 'error', effect, reason });
}

/** `mustBeWhole` is for an agent.json that QwenPaw loads, and not one that only marks a folder. */
export function notesOf(session: Session, workspace: string, mustBeWhole: boolean): Notes {
  const { files } = session;
  const notes = new Notes();
  const agent = agentOf(session, workspace, notes);
  const items = agent.items(FILE_LIST);
  const excess = items[LIMITS.includedFiles]?.link;
  if (excess) {
    const reason = msg(
      'It lists more than {0} files, and Preamble does not read the rest.',
      LIMITS.includedFiles,
    );
    notes.causes.push(limitCause(excess.at, reason));
  }
  if (mustBeWhole) checkRequired(agent, notes);
  // A listed file may not exist yet, so only a near miss of one that does is a fault.
  const listed = new Set(listedNames(agent));
  const others = files.list(workspace).flatMap(({ name }) => (listed.has(name) ? [] : name));
  for (const { node, link } of items.slice(0, LIMITS.includedFiles)) {
    const name = stringOf(node);
    if (!link || !name || name.includes('/') || files.exists(paths.resolve(workspace, name)))
      continue;
    const meant = allNearest(name, others, 1);
    const reason = msg('The workspace has no file `{0}`.', excerpt(name));
    if (meant.length > 0)
      notes.warn(
        link.at,
        msg('skip this entry'),
        reason,
        didYouMeanAny(link.at, meant, (each) => JSON.stringify(each)),
      );
  }
  return new Settings(session, MANIFEST, notes).load(paths.child(workspace, 'skill.json')).notes;
}
