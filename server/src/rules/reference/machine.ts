import * as paths from '../../files/paths';
import { excerpt, joined, msg, t } from '../../i18n';
import { isHedged } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { staleReport, proseOf } from '../shared/prose';

const ABSOLUTE =
  /(?<![\w./~-])(?:(\/mnt\/(?:user-data|skills|data)|\/home\/(?:claude|oai))\b|(?:\/Users|\/home|[A-Z]:[\\/]Users)[\\/]([\p{L}\p{N}][\p{L}\p{N}._-]*)(?=[\\/][\p{L}.]))[^\s`'")\]>,;，。]*/gu;
/** Stand-ins for a person, and the accounts of containers and CI. */
const NOBODY =
  /^(?:users?|user_?name|you|your.*|me|my.*|name|someone|foo|x+|example|test|dev|developer|alice|bob|jane|john|jdoe|shared|public|default|runner|node|ubuntu|vscode|app|appuser|linuxbrew|admin|agent|sandbox|coder|jovyan|ec2-user|用户名?)$/i;

export const referenceMachine: Rule = {
  id: 'reference/machine',
  severities: ['warning'],
  example: inFile(
    'AGENTS.md',
    'Samples are in `/Users/kim/harbour/data/tides.csv`.',
    'Samples are in `data/tides.csv`.',
    { 'data/tides.csv': 'Dover' },
  ),
  explain: () => ({
    what: t("A path lies on one person's machine, or in another product's sandbox."),
    why: t(
      'For everyone else it leads nowhere. A file gets one finding, and personal files get none.',
    ),
    fix: t("Give the path from the project's root, or from the skill's folder."),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file || file.path.includes('.local.') || !/\/(?:home|mnt)\/|Users[\\/]/.test(file.text))
      return [];
    const all = [...file.text.matchAll(ABSOLUTE)].filter(
      ({ 0: whole, 1: sandbox, 2: person = '', index }) =>
        (sandbox ? !isOwnSandbox(context, sandbox) : !NOBODY.test(person)) &&
        !isHedged(file, { start: index, end: index + whole.length }),
    );
    const [first] = all;
    if (!first) return [];
    const typed = first[0].replace(/\.$/, '');
    const at = file.at({ start: first.index, end: first.index + typed.length });
    const meant = asRelative(context, typed);
    const fault = joined(
      first[1]
        ? msg("`{0}` exists only in another product's sandbox.", excerpt(typed))
        : msg("`{0}` exists only on one person's machine.", excerpt(typed)),
      all.length > 1 && msg('The file has {0} such paths.', all.length),
    );
    const advice = msg("Give the path from the project's root, or from the skill's folder.");
    return [staleReport(context, at, fault, meant ? [meant] : [], advice)];
  },
};

/** A project that builds an agent may have a sandbox with these very paths, and then says so. */
function isOwnSandbox({ files, root, form }: RuleContext, sandbox: string): boolean {
  return (
    form === 'whole' ||
    !!files
      .tryRead(paths.child(root, 'README.md'))
      ?.text.includes(sandbox.replace(/(?<=^\/mnt\/).*/, ''))
  );
}

/** The longest end of the path that is in the project. */
function asRelative({ files, bases }: RuleContext, typed: string): string | undefined {
  const segments = typed.split(/[\\/]/).slice(3);
  return segments
    .map((_, index) => segments.slice(index).join('/'))
    .find(
      (end) => /[./]./.test(end) && bases().some((base) => files.exists(paths.resolve(base, end))),
    );
}
