import { globFault } from '../../files/globs';
import { LIMITS } from '../../files/limits';
import { msg, t, type Message } from '../../i18n';
import type { Report } from '../../model/finding';
import { idsOf, type Fate } from '../../model/run';
import { describeFault } from '../../model/unreadable';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { reportsOf } from '../shared/reports';

export const fileLimit: Rule = {
  id: 'file/limit',
  severities: ['error', 'warning'],
  example: inFile(
    'AGENTS.md',
    { symlink: 'AGENTS.md' },
    { symlink: 'docs/rules.md' },
    { 'docs/rules.md': 'Run the tests.' },
  ),
  explain: () => ({
    what: t("A file cannot be read, or is past one of Preamble's own limits."),
    why: t(
      'Preamble cannot tell what the model receives from it. The other files are still checked.',
    ),
    fix: t('Repair the link or the permission, make the file smaller, or list it under `ignore`.'),
  }),
  check(context) {
    const reports = [...reportsOf(context.losses, 'limit'), ...untriedScope(context)];
    // Another rule has named the cause already: a refusal over this file, or a dangling link.
    const message = context.losses.length > 0 || context.file ? undefined : whyUnread(context);
    if (message === undefined) return reports;
    const at = { path: context.path, start: 0, end: 0 };
    const { readers, harnesses } = context;
    const ids = readers.length > 0 ? idsOf(readers) : harnesses.map(({ id }) => id);
    return [{ at, severity: 'error', message, harnesses: ids }];
  },
};

function untriedScope({ file, fates }: RuleContext): Report[] {
  const faultOf = ({ part: { when } }: Fate): Message | undefined =>
    when?.on === 'read' ? when.globs?.map(globFault).find(Boolean) : undefined;
  const untried = fates.filter(faultOf);
  const message = untried[0] && faultOf(untried[0]);
  if (!file || !message) return [];
  return [{ at: file.firstLine(), severity: 'error', message, harnesses: idsOf(untried) }];
}

function whyUnread({ files, path, form, configCauses }: RuleContext): Message | undefined {
  const file = files.read(path);
  if (!file.fault || file.fault === 'missing' || configCauses.length > 0) return undefined;
  if (file.fault !== 'folder' || form) return describeFault(file);
  // Any other folder that is checked is one which the walk of the project could not finish.
  const listing = files.listOrFault(path);
  if ('fault' in listing) return describeFault(listing);
  return msg(
    'The project has more than {0} folders or {1} agent files, so it was not checked whole. List some under `ignore`.',
    LIMITS.folders,
    LIMITS.agentFiles,
  );
}
