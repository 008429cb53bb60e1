import { cached } from '../cached';
import type { Cause, Link } from '../model/cause';
import type { Session } from '../model/session';
import type { VariableDeclaration } from '../syntax/prompt';
import { causesOf } from './causes';
import type { Definition } from './precedence';
import { Scopes } from './scopes';
import { sourcesOf, type PromptSource, type Sources } from './sources';
import { toolDefinitionsOf, toolNameCauses, type ToolDefinition } from './tool-definitions';

export interface VariableDefinition extends Definition {
  readonly declaration: VariableDeclaration;
}

/** A prompt file with all that it includes, before a scope is chosen or a value given. */
export interface Prompt {
  readonly sources: Sources;
  /** The file that is rendered, unless it cannot be read. */
  readonly root?: PromptSource;
  readonly scopes: Scopes;
  readonly tools: readonly ToolDefinition[];
  /** In the order of reading. */
  readonly variables: readonly VariableDefinition[];
  /** The first use of each variable that a template uses and no file declares. */
  readonly implied: ReadonlyMap<string, Link>;
  /** The names of the variables, whichever scope declares or template implies them. */
  readonly declared: ReadonlySet<string>;
  /** The faults that are the same in every scope. */
  readonly causes: readonly Cause[];
}

/** The prompt that the session's option `file` names. */
export function promptOf(session: Session): Prompt {
  return gather(sourcesOf(session, session.options.file ?? session.cwd));
}

const gather = cached((sources: Sources): Prompt => {
  const root = sources.all.at(-1);
  const scopes = new Scopes(sources);
  const tools = toolDefinitionsOf(sources);
  const variables = sources.all.flatMap((source) =>
    source.header.variables.map((declaration) => {
      const { name, scope } = declaration;
      return { name: name.name, at: source.file.at(name), source, scope, declaration };
    }),
  );
  const names = new Set(variables.map(({ name }) => name));
  const implied = new Map<string, Link>();
  for (const { file, label, ...source } of sources.all) {
    for (const use of source.implied) {
      if (!names.has(use.name)) implied.set(use.name, { at: file.at(use), label });
      names.add(use.name);
    }
  }
  const settings =
    root && !root.header.isBroken ? causesOf(root.file, root.header.settings.faults) : [];
  return {
    sources,
    root,
    scopes,
    tools,
    variables,
    implied,
    declared: names,
    causes: [...sources.causes, ...settings, ...scopes.causes, ...toolNameCauses(sources, tools)],
  };
});
