// What each frontmatter field and marker attribute means, and who reads it.
import { recordOf, type Project } from '../../engine';
import { HARNESSES } from '../../harnesses';
import { listOf, t } from '../../i18n';
import type { Harness, SkillField } from '../../model/harness';
import type { Kind } from '../../model/kinds';
import { HEADER_KEYS, SCOPE_KEYS, VARIABLE_KEYS, type MarkerAttribute } from '../../syntax/prompt';
import { otherMeanings, skillMeanings } from './meanings';
import { helperOf, settingsAt } from './settings';
import { promptSourceOf, type Subject } from './subject';
import type { FieldHelp } from './suggestion';
import type { YamlCursor } from './yaml-cursor';

const BOOLEANS = ['true', 'false'];
const STANDARD_FIELDS = [
  'name',
  'description',
  'license',
  'compatibility',
  'metadata',
  'allowed-tools',
];

/** The fields that the map at the cursor may have. */
export function fieldsAt(subject: Subject, cursor: YamlCursor): FieldHelp[] {
  const { project, file } = subject;
  const path = cursor.key ? cursor.path : cursor.path.slice(0, -1);
  const helper = helperOf(subject);
  if (helper) return settingsAt(helper, path, cursor);
  const kind = path.length === 0 ? recordOf(project, file.path).kind : undefined;
  return [
    ...(kind ? fieldsOf(project, kind, file.path) : []),
    ...(promptSourceOf(subject) ? promptFieldsAt(path) : []),
  ];
}

/** Only the harnesses that read a subagent, command or rule have a say in its fields. */
function fieldsOf(project: Project, kind: Kind, path: string): FieldHelp[] {
  const { fates } = recordOf(project, path);
  const isSkill = kind === 'skill' || fates.some(({ part }) => part.kind === 'skill');
  const asked = isSkill
    ? HARNESSES
    : HARNESSES.filter((harness) => fates.some((fate) => fate.harness === harness));
  const fieldsIn = ({ skillFields, otherFields }: Harness): readonly SkillField[] =>
    isSkill ? skillFields : (otherFields?.[kind] ?? []);
  const meanings = new Map(Object.entries(isSkill ? skillMeanings() : otherMeanings(kind)));
  const all = asked.flatMap(fieldsIn);
  const applying = project.harnesses;
  const names = [...(isSkill ? STANDARD_FIELDS : []), ...all.map(({ name }) => name)];
  return [...new Set(names)].map((name) => {
    const readers = asked.filter((harness) => fieldsIn(harness).some((f) => f.name === name));
    const values = all
      .filter((field) => field.name === name)
      .flatMap((field) => field.values ?? (field.type === 'boolean' ? BOOLEANS : []));
    return {
      name,
      meaning: meanings.get(name),
      readers:
        readers.length > 0
          ? t('Read by {0}.', listOf(readers.map(({ title }) => title)))
          : t('In the Agent Skills specification. No harness acts on it.'),
      matters: readers.some((harness) => applying.includes(harness)),
      values: [...new Set(values)],
    };
  });
}

type PromptKey = (typeof HEADER_KEYS | typeof VARIABLE_KEYS | typeof SCOPE_KEYS)[number];

const PROMPT_VALUES: Partial<Record<PromptKey, string[]>> = {
  placeholders: ['angle', 'mustache'],
  includeRuntimeContext: BOOLEANS,
};

function promptFieldsAt(path: readonly string[]): FieldHelp[] {
  const meanings = promptMeanings();
  return promptKeysAt(path).map((name) => ({
    name,
    meaning: meanings[name],
    matters: true,
    values: PROMPT_VALUES[name],
  }));
}

function promptKeysAt(path: readonly string[]): readonly PromptKey[] {
  const [top, , ...rest] = path;
  if (top === undefined) return HEADER_KEYS;
  if (top === 'variables' && path.length === 2) return VARIABLE_KEYS;
  if (top !== 'scopes') return [];
  if (path.length === 2) return SCOPE_KEYS;
  return rest[0] === 'variables' ? promptKeysAt(rest) : [];
}

function promptMeanings(): Record<PromptKey, string> {
  return {
    description: t('A note for people. The model never gets it.'),
    withoutTools: t('The tools that this scope, and those that extend it, go without.'),
    include: t('Files or globs whose sections, variables, scopes and tools join this prompt.'),
    variables: t('Each is `name: default`. With no default, the caller gives the value.'),
    scopes: t('One for each agent or mode. A scope can replace sections and variables.'),
    tools: t('Tool schemas, or JSON and YAML files that hold them.'),
    toolOrder: t('The tools that come first. The rest follow, or stand at `<unlisted-tools>`.'),
    placeholders: t(
      'How this file writes a variable: `angle` for `<<x>>`, `mustache` for `{{x}}`.',
    ),
    contextHeader: t('A paragraph that goes before the contexts, if there are any.'),
    includeRuntimeContext: t('`false` leaves all contexts out.'),
    budget: t('The most bytes that the system prompt should have.'),
    default: t(
      'The value, unless a scope or the caller gives another. A list fills in as one `- item` line each.',
    ),
    values: t('All the values that the variable may have.'),
    extends: t('The scope whose sections and variables this one starts from.'),
  };
}

export function attributeMeanings(): Record<MarkerAttribute, string> {
  return {
    order: t('Lower numbers come first. Without it: the order of what it overrides, or 0.'),
    scope: t('Send it only in this scope, and in those that extend it.'),
    when: t(
      'Send it only if the variable is true, or with `when=name:a|b`, has one of those texts.',
    ),
    unless: t(
      'Send it only if the variable is false, or with `unless=name:a|b`, has none of those texts.',
    ),
    complete: t('This section is the whole system prompt. Contexts and tools stay.'),
  };
}
