// Agents. All but the primary ones are listed in the description of the task tool.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { isSent, vendorPart, type Assembly, type Part } from '../../model/assembly';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogForm, Found, Source } from '../../model/source';
import { fieldsOf, stringOf } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { vendorText } from '../kit/bodies';
import { linkToField } from '../kit/entries';
import { compareNames } from '../kit/name-order';
import { BOOLEAN, NUMBER, oneOf, STRING, wholeNumber, type Shapes } from '../kit/shapes';
import { asSubagent, subagentEntry, subagentsChannel } from '../kit/subagents';
import { ignoresTool, unknownTools, withheldTools } from '../kit/tools';
import { configOf } from './config';
import {
  definitionSources,
  finderOf,
  readDefinition,
  refusalsOf,
  type Definition,
} from './definitions';
import { TOOLS } from './tools';

const COLOR = /^(?:#[\da-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;
/** A file of such a name changes one of OpenCode's own primary agents. */
const PRIMARY = /^(?:build|plan|title|summary|compaction)$/;

const AGENT_SHAPES: Shapes = {
  description: STRING,
  mode: oneOf('subagent', 'primary', 'all'),
  model: STRING,
  temperature: NUMBER,
  tools: {
    fits: (node) => node.kind === 'map' && fieldsOf(node).every(({ value }) => BOOLEAN.fits(value)),
    words: () => t('a map from tools to `true` or `false`'),
  },
  disable: BOOLEAN,
  hidden: BOOLEAN,
  steps: wholeNumber(1),
  color: {
    fits: (node) => COLOR.test(stringOf(node) ?? ''),
    words: () => t('a quoted `"#RRGGBB"`, or a color of the theme such as `accent`'),
  },
};

const read = readDefinition.bind(undefined, 'subagent', AGENT_SHAPES);
const FINDER = finderOf(read);

/** The field that leaves an agent without the tool, if one does. */
function withholderOf({ fields }: Definition, tool: string): string | false {
  const denies = (field: string, denial: unknown): boolean => {
    const value = fields[field];
    const rules = Object.entries(typeof value === 'object' && value ? value : { '*': value });
    return rules.findLast(([name]) => name === '*' || name === tool)?.[1] === denial;
  };
  return denies('permission', 'deny') ? 'permission' : denies('tools', false) && 'tools';
}

export function builtInSubagents(session: Session): ReadonlySet<string> {
  const defined = configOf(session)
    .all('agent')
    .flatMap(({ node }) => fieldsOf(node).map(({ name }) => name));
  return new Set(['build', 'explore', 'general', 'plan', ...defined]);
}

function entryOf(file: SourceFile, definition: Definition): Part {
  const description = definition.description ?? new MappedText(vendorText('no description'));
  const causes = [
    ...(definition.causes ?? []),
    ...(definition.fields.tools ? unknownTools(file, 'tools', TOOLS, ignoresTool) : []),
    ...withheldTools(file, TOOLS, (tool) => withholderOf(definition, tool)),
  ];
  const part = subagentEntry(
    file,
    { ...definition, description, causes },
    { prefix: '- ', line: (name, about) => [name, ': ', about] },
  );
  const { mode, disable } = definition.fields;
  if (!isSent(part)) return part;
  if (disable === true)
    return { ...part, status: 'disabled', reason: msg('`{0}` is set.', 'disable') };
  if (mode === undefined && PRIMARY.test(part.name)) {
    return {
      ...part,
      status: 'not-modelled',
      reason: msg('It changes a built-in agent, which Preamble does not model.'),
    };
  }
  const reason = msg('It is a primary agent, which the user picks.');
  return mode === 'primary'
    ? { ...part, status: 'on-demand', reason, when: { on: 'spawn', name: part.name } }
    : part;
}

export function subagentSources(session: Session): Source[] {
  return definitionSources(session, 'agent', {
    kind: 'subagent',
    finder: FINDER,
    read: (file, root) => entryOf(file, read(file, root)),
  });
}

/** Files of one name are merged, so the winner inherits the fields that it lacks. */
function merged({ file, source, part }: Found, entries: readonly Found[]): Part {
  const losers = entries.filter(
    (other) => other.part.name === part.name && other.part.status === 'overridden',
  );
  if (
    !file ||
    losers.length === 0 ||
    !part.skill ||
    ['overridden', 'dropped', 'duplicate'].includes(part.status)
  )
    return part;
  const own = read(file, source.root);
  const all = [
    own,
    ...losers.flatMap((other) => (other.file ? read(other.file, other.source.root) : [])),
  ];
  const description = all.find((each) => each.description)?.description;
  const fields = Object.fromEntries(
    all.toReversed().flatMap((each) => Object.entries(each.fields)),
  );
  return entryOf(file, { ...own, description, fields });
}

export const SUBAGENTS: CatalogForm = {
  kinds: ['subagent'],
  clash: 'first-wins',
  layOut(session, entries) {
    const parts = entries
      .map((each) => merged(each, entries))
      .sort((a, b) => compareNames(a.name, b.name));
    const isConfigured = configOf(session).get('agent') ?? configOf(session).get('command');
    return {
      channel: subagentsChannel(parts),
      refusals: refusalsOf(entries),
      assumptions: isConfigured
        ? [t('Agents and commands that `opencode.json` defines are not modelled.')]
        : [],
    };
  },
};

export function onSpawn(_: Session, callee: Callee, main: Assembly): Assembly {
  const skill = skillDocument(callee.file);
  const field = withholderOf(read(callee.file, paths.dirname(callee.file.path)), 'skill');
  const body = bodyPart(callee);
  const parts = [
    body.text.length > 0 ? body : vendorPart('system prompt'),
    vendorPart('environment'),
  ];
  const lacks = !!field && {
    reason: msg('`{0}` leaves this subagent without the Skill tool.', field),
    decidedBy: linkToField(skill, field),
  };
  return asSubagent(main, { parts, separator: '\n' }, { skills: lacks });
}
