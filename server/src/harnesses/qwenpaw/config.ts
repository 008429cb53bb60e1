// A workspace's `agent.json` and `skill.json`.
import type { Files } from '../../files/files';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import { didYouMeanAny } from '../../model/candidates';
import type { Session } from '../../model/session';
import { fieldsOf, scalarOf, stringOf, valueAt, type Field } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { allNearest } from '../../syntax/nearest';
import { Notes } from '../kit/notes';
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

export function notesOf(session: Session, workspace: string): Notes {
  const { files } = session;
  const notes = new Notes();
  const agent = agentOf(session, workspace, notes);
  // A listed file may not exist yet, so only a near miss of one that does is a fault.
  const listed = listedNames(agent);
  for (const { node, link } of agent.items(FILE_LIST).slice(0, LIMITS.findingsPerRule)) {
    const name = stringOf(node);
    if (!link || !name || name.includes('/') || files.exists(paths.resolve(workspace, name)))
      continue;
    const others = files
      .list(workspace)
      .flatMap((entry) => (listed.includes(entry.name) ? [] : entry.name));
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
