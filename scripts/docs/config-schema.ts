import { DEFAULT_LIMITS, LEVELS } from '../../server/src/engine/project/config';
import { LIMITS } from '../../server/src/files/limits';
import { HARNESSES } from '../../server/src/harnesses';
import { RULES } from '../../server/src/rules';

type Schema = Record<string, unknown>;

const TEXT = { type: ['string', 'number'] };

/** A key with nothing under it is as good as none. */
function mapOf(description: string, properties: Record<string, Schema>): Schema {
  return { description, type: ['object', 'null'], properties, additionalProperties: false };
}

/** One value stands for a list of one. */
function listOf(description: string, item: Schema): Schema {
  return { description, anyOf: [{ type: ['array', 'null'], items: item }, item] };
}

function definition(name: string): Schema {
  return { $ref: `#/definitions/${name}` };
}

function limit(description: string): Schema {
  return { description, type: 'integer', minimum: 1 };
}

const FILE_LIMITS = {
  description: {
    ...limit('The longest skill description, in UTF-16 units after collapsing white space.'),
    default: DEFAULT_LIMITS.description,
  },
  instructions: limit("The team's own budget for instruction files, in bytes."),
};

function harnessOptions(): Record<string, Schema> {
  const entries = HARNESSES.flatMap(({ id, title, options }): [string, Schema][] => {
    if (!options) return [];
    const properties = Object.entries(options).map(([name, values]): [string, Schema] => [
      name,
      { description: `The ${name} to assume.`, ...(values.length > 0 ? { enum: values } : TEXT) },
    ]);
    return [[id, mapOf(`How ${title} is started.`, Object.fromEntries(properties))]];
  });
  return Object.fromEntries(entries);
}

export function configSchema(): Schema {
  const levels = RULES.map((rule) => [rule.id, { description: rule.explain().what, enum: LEVELS }]);
  const override = {
    ...mapOf('Settings for some files.', {
      files: listOf("Globs, from the project's root.", definition('glob')),
      rules: definition('rules'),
      limits: mapOf('Limits for these files.', FILE_LIMITS),
    }),
    type: 'object',
    required: ['files'],
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    $comment: 'Generated from the rules and harnesses by `npm run docs`.',
    title: 'preamble.yaml',
    ...mapOf("Preamble's settings for one project.", {
      $schema: { description: 'For editors. Preamble ignores it.' },
      harnesses: listOf(
        'The harnesses that apply. By default, those whose files are in the project.',
        {
          enum: HARNESSES.map(({ id }) => id),
        },
      ),
      releases: mapOf(
        'The version of each harness. By default it is inferred from the files and the home.',
        Object.fromEntries(
          HARNESSES.map(({ id, releases }) => [
            id,
            { ...TEXT, pattern: '^[vV]?\\d', examples: releases.map(({ version }) => version) },
          ]),
        ),
      ),
      ...harnessOptions(),
      home: { description: "A folder, from the project's root, that stands for `~`.", ...TEXT },
      baseline: { description: "The file of accepted findings, from the project's root.", ...TEXT },
      prompts: listOf('Globs of prompt files, besides `*.system.md`.', definition('glob')),
      templates: listOf(
        'Globs of prompt files whose variables need no declaration.',
        definition('glob'),
      ),
      ignore: listOf(
        'Globs of files not to check, besides those in .gitignore.',
        definition('glob'),
      ),
      rules: definition('rules'),
      limits: mapOf("The project's own limits.", {
        ...FILE_LIMITS,
        window: limit(
          "The model's window in tokens. By default, that of each harness's default model.",
        ),
      }),
      overrides: listOf('Settings for some files. A later entry wins.', definition('override')),
    }),
    definitions: {
      glob: { ...TEXT, maxLength: LIMITS.globLength },
      rules: mapOf('A severity for each rule, or `off`.', Object.fromEntries(levels)),
      override,
    },
  };
}
