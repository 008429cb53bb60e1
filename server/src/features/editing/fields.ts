// What each frontmatter field and marker attribute means, and who reads it.
import { formOf } from '../../engine/kinds';
import type { Project } from '../../engine/project';
import { HARNESSES } from '../../harnesses';
import { listOf, t } from '../../i18n';
import { HEADER_KEYS, SCOPE_KEYS, VARIABLE_KEYS, type MarkerAttribute } from '../../syntax/prompt';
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
  const isSkill = path.length === 0 && formOf(project, file.path) === 'listed';
  return [
    ...(isSkill ? skillFieldsOf(project) : []),
    ...(promptSourceOf(subject) ? promptFieldsAt(path) : []),
  ];
}

function skillFieldsOf(project: Project): FieldHelp[] {
  const meanings = new Map(Object.entries(skillMeanings()));
  const all = HARNESSES.flatMap(({ skillFields }) => skillFields);
  const applying = project.harnesses;
  return [...new Set([...STANDARD_FIELDS, ...all.map(({ name }) => name)])].map((name) => {
    const readers = HARNESSES.filter(({ skillFields }) => skillFields.some((f) => f.name === name));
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

function skillMeanings(): Record<string, string> {
  const whenToUse = t('More on when to use the skill, beside `description`.');
  return {
    name: t("What the model calls the skill. Make it kebab-case, and the same as its folder's."),
    description: t('All that the model knows before it loads the skill. Say first when to use it.'),
    license: t('The name of a licence, or of a licence file in the folder.'),
    compatibility: t('What the skill needs from the machine, such as a program or the network.'),
    metadata: t('A map for any other facts, such as an author or a version.'),
    'allowed-tools': t('Tools that run without asking while the skill is in use.'),
    'disallowed-tools': t('Tools that are taken away while the skill is in use.'),
    'disable-model-invocation': t("`true` keeps the skill out of the model's list."),
    'user-invocable': t('`false` keeps the skill out of the commands that a person can run.'),
    when_to_use: whenToUse,
    whenToUse,
    'argument-hint': t('Shown beside the command, to say what arguments it takes.'),
    arguments: t('Names for the arguments, which the body can refer to.'),
    model: t('The model that runs while the skill is in use.'),
    effort: t('How hard the model thinks while the skill is in use.'),
    context: t('`fork` runs the skill in a subagent with its own context.'),
    agent: t('The kind of subagent that runs a skill with `context: fork`.'),
    background: t('Whether a forked skill runs in the background.'),
    hooks: t('Commands that run on events while the skill is in use.'),
    paths: t('Globs. The skill is offered only once the agent works on a matching file.'),
    shell: t('The shell that runs the commands in the body.'),
    environments: t('The kinds of environment in which the skill is offered.'),
    platforms: t('The operating systems on which the skill is offered.'),
  };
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
    default: t('The value, unless a scope or the caller gives another.'),
    values: t('All the values that the variable may have.'),
    extends: t('The scope whose sections and variables this one starts from.'),
  };
}

export function attributeMeanings(): Record<MarkerAttribute, string> {
  return {
    order: t('Lower numbers come first. Without it: the order of what it overrides, or 0.'),
    scope: t('Send it only in this scope, and in those that extend it.'),
    when: t('Send it only if the variable is true, or with `when=name:text`, has that text.'),
    unless: t('Send it only if the variable is false, or with `unless=name:text`, has other text.'),
    complete: t('This section is the whole system prompt. Contexts and tools stay.'),
  };
}
