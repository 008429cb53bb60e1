// What the frontmatter fields of agent files mean.
import { t } from '../../i18n';
import type { Kind } from '../../model/kinds';

export function skillMeanings(): Record<string, string> {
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

export function otherMeanings(kind: Kind): Record<string, string> {
  const scope = t('Globs. The text is sent only once the agent works on a matching file.');
  const turns = t('The most turns that the subagent may take.');
  const servers = t('The MCP servers that the subagent may use.');
  return {
    name: t('The name by which it is started.'),
    description:
      kind === 'command'
        ? t('Shown beside the command. The model is not told of it.')
        : t('All that the model knows before it picks this file. Say first when to use it.'),
    paths: scope,
    applyTo: scope,
    globs: scope,
    alwaysApply: t('`true` sends it with every request.'),
    excludeAgent: t('The agents that do not get it.'),
    'include-custom-instructions': t('`true` gives it the instruction files.'),
    'disable-model-invocation': t("`true` keeps the skill out of the model's list."),
    'argument-hint': t('Shown beside the command, to say what arguments it takes.'),
    model: t('The model that it runs on.'),
    temperature: t('How much the answers may vary.'),
    color: t('Its colour in the terminal.'),
    display_name: t('Its name in the terminal.'),
    tools: t('The only tools that it gets. Without the tool for skills, it is told of none.'),
    disallowedTools: t('Tools that it does not get.'),
    permission: t('What it may do without asking, for each tool.'),
    skills: t('Skills whose whole text is in its first request.'),
    mcpServers: servers,
    mcp_servers: servers,
    omitClaudeMd: t('`true` starts it without the instruction files.'),
    background: t('Whether it runs in the background.'),
    hooks: t('Commands that run on events while it works.'),
    memory: t('Where it keeps notes from one run to the next.'),
    mode: t('`primary` keeps it out of the list of subagents.'),
    kind: t('`remote` for an agent on another machine.'),
    steps: turns,
    max_turns: turns,
    timeout_mins: t('The most minutes that the subagent may take.'),
    disable: t('`true` switches it off.'),
    hidden: t('`true` keeps it out of the menu. The model is still told of it.'),
    agent: t('The agent that runs the command.'),
    subtask: t('`true` runs the command in a subagent.'),
  };
}
