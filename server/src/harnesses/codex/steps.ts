// A skill that the user names with `$`, and the roles that a subagent can be started in.
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { perFile, type SourceFile } from '../../files/source-file';
import { excerpt, listOf, msg } from '../../i18n';
import type { Assembly, Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { fieldsOf, stringOf, valueAt, type DataNode } from '../../syntax/data';
import { parseToml } from '../../syntax/toml';
import { namedBy, type SkillReading } from '../kit/entries';
import { Layers } from '../kit/layers';
import { partsByName } from '../kit/name-order';
import { asSubagent, badSubagent, subagentEntry, subagentsChannel } from '../kit/subagents';
import { cutToLimit, isAgentPlugin } from './agent-plugins';
import { configOf, homeOf } from './config';

const REQUIRED = ['name', 'description', 'developer_instructions'];

/** The whole file, frontmatter and all. Its arguments stay in the user's message. */
export function onInvoke({ files }: Session, callee: Callee): Part[] {
  const { entry, file } = callee;
  const plugin = entry.mount?.plugin;
  const path = plugin?.copy
    ? paths.resolve(plugin.copy, paths.relative(plugin.folder, file.path))
    : files.realPath(file.path);
  const prefix = `<skill>\n<name>${entry.name}</name>\n<path>${path}</path>\n`;
  const body = { ...bodyPart(callee), prefix, suffix: '\n</skill>' };
  return [plugin && isAgentPlugin(files, plugin.folder) ? cutToLimit(body) : body];
}

const tomlOf = perFile(({ text }) => parseToml(text));

const read = perFile((file): SkillReading => {
  const { root, faults } = tomlOf(file);
  const fields = new Layers([{ label: '', file, root }]);
  const missing = REQUIRED.filter((key) => !fields.string(key)?.trim());
  const rejections = faults[0]
    ? [badSubagent(file.at(faults[0]), faults[0].message)]
    : whyMissing(file, root, missing);
  const [name, description, body] = REQUIRED.map((key) => fields.text(key));
  return {
    name: name?.trim(),
    description: description?.trim(),
    body: () => body ?? MappedText.EMPTY,
    rejections,
  };
});

function whyMissing(file: SourceFile, root: DataNode | undefined, keys: string[]): Cause[] {
  const table = fieldsOf(root).find(({ value }) => keys.some((key) => valueAt(value, key)));
  const misplaced = keys.filter((key) => valueAt(table?.value, key));
  const absent = keys
    .filter((key) => !misplaced.includes(key))
    .map((key) => badSubagent(file.firstLine(), msg('It has no `{0}`.', key)));
  if (!table) return absent;
  const reason = msg(
    'Some keys are in the wrong place, under `[{0}]`: {1}.',
    excerpt(table.name),
    listOf(misplaced.map((key) => `\`${key}\``)),
  );
  const advice = msg('Move them to the top of the file, above every table.');
  return [badSubagent(file.at(table.key), reason, { advice }), ...absent];
}

/** A role that config.toml declares takes from there what its own file does not say. */
function asDeclared(config: SourceFile, file: SourceFile): SkillReading | undefined {
  const { root } = tomlOf(config);
  const role = fieldsOf(valueAt(root, 'agents')).find(({ value }) => {
    const named = stringOf(valueAt(value, 'config_file'));
    return named && paths.resolve(paths.dirname(config.path), named) === file.path;
  });
  const own = read(file);
  const description =
    own.description ??
    new Layers([{ label: '', file: config, root }]).text('agents', role?.name ?? '', 'description');
  if (!role || !description || tomlOf(file).faults.length > 0) return undefined;
  const name = own.name ?? MappedText.standingFor(role.name, config.at(role.key));
  return { ...own, name, description: description.trim(), rejections: [] };
}

const FINDER: Finder = {
  find: (files, root) => walk(files, root, { takes: (name) => name.endsWith('.toml') }),
  listedName: namedBy(read),
};

export function subagentSources(session: Session): Source[] {
  const { folders, trusted } = configOf(session);
  const home = homeOf(session);
  const distrust = { reason: msg('It is listed once the user has marked the project as trusted.') };
  const own = folders
    .toReversed()
    .map((folder) => paths.child(folder, '.codex'))
    .filter((folder) => folder !== home);
  return [...own, home].map((folder) => {
    const isOff = folder !== home && !trusted.includes(folder);
    const config = session.files.tryRead(paths.child(folder, 'config.toml'));
    // A fault is worth knowing before the project is trusted.
    const asRead = (file: SourceFile): Part => {
      const part = subagentEntry(file, (config && asDeclared(config, file)) ?? read(file), {
        line: (name, description) => [name, ': {\n', description, '\n}'],
      });
      return isOff && part.status === 'loaded'
        ? { ...part, status: 'disabled', ...distrust }
        : part;
    };
    return {
      kind: 'subagent',
      root: paths.child(folder, 'agents'),
      finder: isOff ? UNTRUSTED : FINDER,
      read: asRead,
      settings: `${isOff} ${config?.text}`,
    };
  });
}

const UNTRUSTED: Finder = { find: FINDER.find };

export const SUBAGENTS: CatalogForm = {
  kinds: ['subagent'],
  clash: 'first-wins',
  layOut: (_, entries) => ({ channel: subagentsChannel(partsByName(entries)) }),
};

/** It keeps the instructions and the skills, and can start subagents itself. */
export function onSpawn(_: Session, callee: Callee, main: Assembly): Assembly {
  const system = main.channels.find(({ id }) => id === 'system')?.parts ?? [];
  const kept = system.filter(({ name }) => name !== 'developer_instructions');
  return asSubagent(
    main,
    { parts: [...kept, bodyPart(callee)], separator: '\n\n' },
    { subagents: false },
  );
}
