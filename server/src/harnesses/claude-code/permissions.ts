// Whether a command in a skill may run. Nobody is asked: one that needs approval stops the skill.
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { excerpt, msg, type Message } from '../../i18n';
import type { Cause } from '../../model/cause';
import type { Session } from '../../model/session';
import { stringOf } from '../../syntax/data';
import { words } from '../kit/facts';
import { fitsWildcard } from '../kit/globs';
import type { Setting } from '../kit/layers';
import { configOf, hasAccepted } from './config';
import { parseScript, unquoted, type SimpleCommand } from './shell';

export type Denial = Pick<Cause, 'severity' | 'reason' | 'advice' | 'related'>;

/** Those that 2.1.358 ran without a rule. It refuses some of their options, which is not modelled. */
const READ_ONLY = words(
  `[ arch base64 basename cal cat cd cmp column comm cut date df diff dirname du echo egrep expand
  expr false fd fdfind fgrep file find fmt fold free grep groups head help hexdump history hostname
  id ifconfig ip jq locale ls lsof man md5sum netstat nl nproc numfmt od paste pgrep pr printf ps
  pwd readlink realpath rev rg sed seq sha1sum sha256sum sleep sort ss stat strings tac tail test
  tput tr tree true tsort type uname unexpand uniq uptime wc which whoami for case esac`,
);
const READ_ONLY_FORMS = [
  /^git (?:blame|cat-file|describe|diff|for-each-ref|grep|log|ls-files|ls-remote|merge-base|reflog|rev-list|rev-parse|shortlog|show|status|config --get|stash (?:list|show)|worktree list|remote show \S+)(?: |$)/,
  /^git (?:branch|tag|remote)(?: -|$)/,
  /^docker (?:ps|images|logs|inspect)(?: |$)/,
  /^(?:node (?:-v|--version)|python3? --version|claude (?:-h|--help))$/,
];
const WRITING_FORMS = /^(?:sed (?:.* )?-i|find .* -(?:exec|execdir|delete)(?: |$))/;
const EDITS = /^(?:mkdir|touch|rm|rmdir|mv|cp|sed) /;
const READS_FILES = words('cat ls head tail wc find grep');
/** What stands before the command that is judged: a wrapper, or a variable that is known to be harmless. */
const LEAD =
  /^(?:(?:timeout +\d\S*|nice|nohup|xargs(?: +-[nILP] +\S+| +-\S+)*|(?:NODE_ENV|LANG|LC_[A-Z]+|TZ|TERM|NO_COLOR|FORCE_COLOR|GO[A-Z0-9]+|RUST_[A-Z]+|PYTHON[A-Z]+)=\S*)(?: +|$))+/;
const ASSIGNMENT = /^\w+=\S*$/;
const RULE = /^Bash(?:\(([^]*)\))?$/;

/** What the rules for Bash hold. A bare `Bash` is `*`. */
function patternOf(rule: string | undefined): string | undefined {
  const match = RULE.exec(rule?.trim() ?? '');
  return match ? match[1]?.trim() || '*' : undefined;
}

/** A closing ` *` or `:*` also takes the command without arguments. */
function covers(pattern: string, command: string): boolean {
  const fits = (glob: string): boolean =>
    fitsWildcard(glob.replaceAll('?', '\0'), command.replaceAll('?', '\0'));
  const stem = pattern.replace(/[: ]\*$/, '');
  return stem === pattern ? fits(pattern) : fits(stem) || fits(`${stem} *`);
}

function isReadOnly(command: string): boolean {
  const [program = ''] = command.split(/\s/, 1);
  const spaced = command.replace(/\s+/g, ' ');
  if (program === '' || ASSIGNMENT.test(command)) return true;
  if (READ_ONLY.has(program)) return !WRITING_FORMS.test(spaced);
  return READ_ONLY_FORMS.some((form) => form.test(spaced));
}

/** The first path that a command reads outside these folders. */
function outsidePath(
  { cwd, home }: Session,
  { words: [program = '', ...rest] }: SimpleCommand,
  folders: readonly string[],
): string | undefined {
  if (!READS_FILES.has(program)) return undefined;
  const option = rest.findIndex((word) => word.startsWith('-'));
  const operands = (program === 'find' && option >= 0 ? rest.slice(0, option) : rest)
    .filter((word) => !word.startsWith('-'))
    .map(unquoted);
  return (program === 'grep' ? operands.slice(1).slice(-1) : operands).find((operand) => {
    const path = expandPath(operand.replace(/^\$HOME\b/, '~'), cwd, home);
    return path !== '/dev/null' && !folders.some((folder) => paths.isWithin(folder, path));
  });
}

function forbiddenBy(rules: readonly Setting[], commands: readonly string[]): Denial | undefined {
  const rule = rules.find(({ node }) => {
    const pattern = patternOf(stringOf(node));
    return pattern && commands.some((command) => covers(pattern, command));
  });
  if (!rule) return undefined;
  return {
    severity: 'warning',
    reason: msg(
      '`{0}` in the settings keeps this command from running.',
      stringOf(rule.node) ?? '',
    ),
    related: rule.link && [rule.link],
  };
}

function lackOf(session: Session, source: string, allowed: readonly string[]): Denial | undefined {
  if (allowed.includes('*')) return undefined;
  const config = configOf(session);
  const { commands, dynamic, output } = parseScript(source);
  const editsFreely = config.string('permissions', 'defaultMode') === 'acceptEdits';
  const inScript = msg('Move it into a script, and add that script to `allowed-tools`.');
  const denial = (reason: Message, advice = inScript): Denial => ({
    severity: 'warning',
    reason,
    advice,
  });
  if (output && !editsFreely)
    return denial(msg('Writing to `{0}` needs approval.', excerpt(output)));
  if (allowed.includes(source)) return undefined;
  if (dynamic) return denial(msg('A command with `{0}` cannot be approved in advance.', dynamic));
  const folders = config
    .items('permissions', 'additionalDirectories')
    .map(({ node }) => expandPath(stringOf(node) ?? '.', session.cwd, session.home));
  for (const command of commands) {
    const outside = outsidePath(session, command, [session.cwd, ...folders]);
    if (outside) return denial(msg('`{0}` lies outside the working folder.', excerpt(outside)));
    const text = command.text.replace(LEAD, '');
    if (isReadOnly(text) || (editsFreely && EDITS.test(text))) continue;
    if (allowed.some((pattern) => covers(pattern, text) || covers(pattern, command.text))) continue;
    return denial(
      msg('`{0}` needs approval, which nobody is asked for while a text loads.', excerpt(text)),
      msg('Add a `Bash(…)` rule for it to `allowed-tools`.'),
    );
  }
  return undefined;
}

/** Why a command is certain not to run, given the skill's own `allowed-tools`. */
export function denialOf(session: Session, source: string, tools: string): Denial | undefined {
  const config = configOf(session);
  const forbidden = forbiddenBy(
    [...config.items('permissions', 'deny'), ...config.items('permissions', 'ask')],
    parseScript(source).commands.map(({ text }) => text.replace(LEAD, '')),
  );
  if (forbidden) return forbidden;
  const mode = config.user.string('permissions', 'defaultMode');
  if (mode === 'auto' || mode === 'bypassPermissions' || config.boolean('sandbox', 'enabled'))
    return undefined;
  const own = tools.match(/(?:\((?:[^()]|\([^()]*\))*\)|[^\s,])+/g) ?? [];
  const lackWith = (rules: readonly Setting[]): Denial | undefined =>
    lackOf(
      session,
      source,
      [...own, ...rules.map(({ node }) => stringOf(node))].flatMap((rule) => patternOf(rule) ?? []),
    );
  const rules = config.items('permissions', 'allow');
  const lack = lackWith(rules);
  const shared = paths.join(session.cwd, '.claude', 'settings.json');
  const personal = rules.filter(({ layer }) => layer.file?.path !== shared);
  if (lack || session.cwd === session.home || !lackWith(personal)) return lack;
  if (hasAccepted(session, 'hasTrustDialogAccepted')) return undefined;
  return {
    severity: 'info',
    reason: msg("The project's settings allow this command only once the user trusts the project."),
    advice: msg('Add a `Bash(…)` rule for it to `allowed-tools`.'),
  };
}
