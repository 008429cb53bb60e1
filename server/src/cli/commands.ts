// The commands and their flags, grouped by job.
import type { Command } from 'commander';
import { version } from '../../../package.json';
import { LANGUAGES } from '../features/generate';
import * as paths from '../files/paths';
import { t } from '../i18n';
import { CHANNEL_IDS } from '../model/assembly';
import { SEVERITIES } from '../model/cause';
import { REQUEST_FORMATS } from '../model/request-tools';
import { afterEdit } from './after-edit';
import { check } from './check';
import { choice, count, createProgram } from './command';
import { connect } from './connect';
import { cost } from './cost';
import { diff, DIFF_FORMATS } from './diff';
import { explain } from './explain';
import { fixRule } from './fix-rule';
import { FORMATS } from './formats';
import { generate } from './generate';
import { init } from './init';
import { render } from './render';
import { unify } from './unify';
import { test } from './test';
import { TEST_FORMATS } from './test-formats';
import { AGENT_IDS, API_NAMES } from './test-runner';
import { verify } from './verify';
import { why } from './why';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Sets the exit status without exiting, so that output through a pipe is complete. */
function action<Args extends unknown[]>(run: (...args: Args) => number | Promise<number>) {
  return async (...args: Args): Promise<void> => {
    process.exitCode = await run(...args);
  };
}

function withSetUp(command: Command): Command {
  return command
    .option('--profile <name>', t('the profile to assume'))
    .option('--preset <id>', t('the preset to assume'))
    .option('--release <id@version>', t("the harness's release to assume (repeatable)"), collect);
}

function withInstalls(command: Command): Command {
  return withSetUp(command).option(
    '--install <folder>',
    t('treat this plugin, marketplace or folder of skills as installed (repeatable)'),
    collect,
  );
}

function checking(program: Command): void {
  program.commandsGroup(t('Check and fix:'));

  withInstalls(program.command('check [paths...]'))
    .description(t('report what the harnesses would drop, cut or hide'))
    .option('--harness <id>', t('judge by this harness (repeatable)'), collect)
    .addOption(choice('--format <format>', t('how to print'), Object.keys(FORMATS)))
    .option('--json', t('print JSON'))
    .option('--fix', t('apply the safe fixes'))
    .option('--watch', t('check again whenever a file changes'))
    .addOption(count('--max-warnings <count>', t('fail on more warnings than this'), 0))
    .option('--no-home', t("leave out the files in the harnesses' homes"))
    .option('--rule <id>', t('show only this rule (repeatable)'), collect)
    .addOption(choice('--severity <least>', t('show nothing below this severity'), SEVERITIES))
    .option('--since <ref>', t('report only what the changes since this git revision caused'))
    .option('--baseline <file>', t('leave out the findings that this file accepts'))
    .option('--write-baseline <file>', t('accept all findings, in this file'))
    .action(action(check));

  withSetUp(program.command('fix <rule> [paths...]'))
    .description(t("show one rule's fixes, safe or not, as a patch to review"))
    .option('--harness <id>', t('judge by this harness (repeatable)'), collect)
    .option('--write', t('apply them'))
    .action(action(fixRule));

  program
    .command('explain [rule]')
    .description(t("give a rule's reason, an example and its fix; without one, list the rules"))
    .action(action(explain));
}

function seeing(program: Command): void {
  program.commandsGroup(t('See what the model gets:'));

  withInstalls(program.command('render [file]'))
    .description(t('print a prompt file, or what a harness sends at its first request'))
    .option('--harness <id>', t('the harness'))
    .option('--cwd <folder>', t('the folder that the agent starts in'))
    .option('--read <file>', t('after the agent has read this file (repeatable)'), collect)
    .option('--invoke <name>', t('after it has loaded this skill or command'))
    .option('--args <text>', t('the arguments of that skill or command'))
    .option('--agent <name>', t("this subagent's first request"))
    .option('--scope <name>', t("the prompt file's scope"))
    .option('--var <name=value>', t('a value for a variable (repeatable)'), collect)
    .option('--vars <file>', t('values from a JSON or YAML file, or - for standard input'))
    .option('--tools <file>', t('more tools, from a JSON or YAML file'))
    .addOption(choice('--channel <name>', t("one channel's bytes alone"), CHANNEL_IDS))
    .addOption(
      choice('--format <format>', t('text, or a request body'), ['text', ...REQUEST_FORMATS]),
    )
    .option('--model <name>', t("the request body's model"))
    .option('--message <text>', t("the user's message in the request body"))
    .addOption(count('--max-tokens <count>', t('the most tokens that the answer may take'), 1))
    .option('--json', t('print JSON'))
    .action(action(render));

  withInstalls(program.command('why [path]'))
    .description(
      t(
        'say whether an agent file reaches the model, or which instructions apply at any other path',
      ),
    )
    .option('--harness <id>', t('show this harness (repeatable)'), collect)
    .option('--cwd <folder>', t('the folder that the agent starts in'))
    .option('--json', t('print JSON'))
    .option('--all', t('show the harnesses that do not apply, too'))
    .option('--no-home', t("leave out the files in the harnesses' homes"))
    .action(action(why));

  withInstalls(program.command('cost [file]'))
    .description(
      t('show what your own text or a prompt file adds to every request, and what comes later'),
    )
    .option('--harness <id>', t('show this harness (repeatable)'), collect)
    .option('--cwd <folder>', t('the folder that the agent starts in'))
    .option('--json', t('print JSON'))
    .option('--no-home', t("leave out the files in the harnesses' homes"))
    .action(action(cost));
}

function settingUp(program: Command): void {
  program.commandsGroup(t('Set up agents:'));

  program
    .command('init')
    .description(t('show which harnesses were detected, and write your choice to preamble.yaml'))
    .option('--harness <id>', t('choose this harness without being asked (repeatable)'), collect)
    .option('--cwd <folder>', t('a folder of the project'))
    .action(action(init));

  withSetUp(program.command('unify'))
    .description(t('plan how each instruction, rule and skill reaches each harness once'))
    .option('--harness <id>', t('plan for this harness (repeatable)'), collect)
    .option('--write', t('apply the plan, all or nothing'))
    .option('--check', t('fail if there is something to change'))
    .option('--no-links', t('make no symbolic links'))
    .option('--json', t('print JSON'))
    .action(action(unify));

  program
    .command('connect [harnesses...]')
    .description(t('show an agent the findings that its own edits cause'))
    .option('--remove', t('take the hook out again'))
    .option('--write', t('make the changes'))
    .action(action(connect));

  program.command('after-edit <harness> <paths...>', { hidden: true }).action(action(afterEdit));
}

function proving(program: Command): void {
  program.commandsGroup(t('Test a change:'));

  withSetUp(program.command('diff <ref>'))
    .description(t("show what has changed in the model's input since a git revision"))
    .option('--harness <id>', t('judge by this harness (repeatable)'), collect)
    .option('--cwd <folder>', t('a folder of the project'))
    .addOption(choice('--format <format>', t('how to print'), DIFF_FORMATS))
    .option('--json', t('print JSON'))
    .option('--patch', t('print the text that changed'))
    .option('--fail-on-loss', t('fail if text whose file is still there no longer arrives'))
    .option('--no-home', t("leave out the files in the harnesses' homes"))
    .action(action(diff));

  program
    .command('verify [log]')
    .description(t("compare a harness's session log with the files; without one, the newest"))
    .option('--harness <id>', t('the harness'))
    .option('--cwd <folder>', t("the folder here that stands for the run's"))
    .addOption(count('--last <count>', t('sum up this many recent runs'), 0))
    .option('--json', t('print JSON'))
    .action(action(verify));

  withSetUp(program.command('test [paths...]'))
    .description(t("ask a model whether it loads each skill for the requests in the skill's cases"))
    .option('--model <name>', t('the model to ask'))
    .option('--base-url <url>', t('the endpoint, such as that of a local server'))
    .addOption(choice('--api <api>', t("the endpoint's API"), API_NAMES))
    .addOption(choice('--via <harness>', t('ask your own installed agent instead'), AGENT_IDS))
    .option('--harness <id>', t('whose instructions and catalog to send'))
    .addOption(count('--runs <count>', t('how often to ask each case'), 1))
    .option('--since <ref>', t('also run the cases at this git revision, and compare'))
    .option('--home', t('send the instructions and skills in your home too'))
    .option('--no-cache', t('ask again where there is a kept answer'))
    .addOption(count('--concurrency <count>', t('the most runs at a time'), 1))
    .addOption(count('--timeout <seconds>', t('how long to wait for an answer'), 1))
    .option('--dry-run', t('say what would be sent, and stop'))
    .addOption(choice('--format <format>', t('how to print'), Object.keys(TEST_FORMATS)))
    .option('--json', t('print JSON'))
    .action(action(test));
}

function programs(program: Command): void {
  program.commandsGroup(t('Other commands:'));

  program
    .command('generate <file>')
    .description(t('write a module without dependencies that renders a prompt file'))
    .addOption(
      choice('--lang <language>', t("the module's language"), LANGUAGES).makeOptionMandatory(),
    )
    .option('--out <file>', t('the file to write'))
    .option('--check', t('write nothing, and fail if that file is stale'))
    .action(action(generate));

  program
    .command('lsp')
    .description(t('run the language server'))
    .option('--stdio', t('talk over standard input and output'))
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => {
      if (!process.argv.includes('--stdio')) process.argv.push('--stdio');
      module.require(paths.child(__dirname, 'server.js'));
    });
}

export function commands(): Command {
  const program = createProgram('preamble')
    .description(t('Shows what the model receives from AGENTS.md, skills and system prompts.'))
    .version(version, '-V, --version', t('output the version number'))
    .exitOverride();
  for (const addGroup of [checking, seeing, settingUp, proving, programs]) addGroup(program);
  return program.helpCommand('help [command]', t('display help for command'));
}
