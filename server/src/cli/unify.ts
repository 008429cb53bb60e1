import { TOKEN_ENCODING } from '../features/shared/tokens';
import { planUnify, type Figures, type Plan, type Remark } from '../features/unify';
import * as paths from '../files/paths';
import { applyChanges } from '../host/replace-file';
import { listOf, t, withThousands } from '../i18n';
import { groupBy } from '../lists';
import { movesAmong, type Change } from '../model/change';
import { uninterrupted } from './fixed-file';
import { changesPatch, printPatch } from './patch';
import { fromHere } from './places';
import { EXIT, padded, paint, paragraph, print, toJson } from './terminal';
import { UsageError, warn, widest } from './terminal';
import { projectHere, type HarnessFlags } from './workspace';

export interface UnifyFlags extends HarnessFlags {
  readonly write?: boolean;
  readonly check?: boolean;
  readonly links: boolean;
  readonly json?: boolean;
}

export async function unify(flags: UnifyFlags): Promise<number> {
  if (flags.write && flags.check) throw new UsageError(t('Give --write or --check, not both.'));
  const { project } = projectHere({ ...flags, home: false });
  if (project.ownHarnesses.length === 0) {
    throw new UsageError(
      t(
        'No file of this project shows which harnesses it is for. Name them with `preamble init`, with `harnesses` in preamble.yaml, or with --harness.',
      ),
    );
  }
  const plan = planUnify(project, { mayLink: flags.links });
  const { root, changes } = plan;
  // Before the write, since the plan reads through to the files as they are.
  const summary = flags.json ? jsonOf(plan) : summaryOf(plan);
  const failures = flags.write ? await uninterrupted(() => applyChanges(root, changes)) : [];
  const patch = changesPatch(root, changes);
  const isWritten = !!flags.write && failures.length === 0;
  if (typeof summary === 'object') print(toJson({ ...summary, patch, written: isWritten }));
  else {
    print(summary);
    printPatch(patch && `\n${patch}`);
  }

  if (project.uses[0]?.evidence !== 'named')
    warn(
      t('The plan is for the harnesses whose own files are here. `preamble init` names others.'),
    );
  const [failure, ...unrestored] = failures;
  const count = t('{0} files', fileChangesOf(changes).length);
  if (failure) warn(t('{0} was not written. {1}', fromHere(failure.path), failure.reason));
  for (const { path, reason } of unrestored)
    warn(t('{0} could not be put back. {1}', fromHere(path), reason));
  if (unrestored.length > 0) return EXIT.faults;
  if (failure) warn(t('Nothing was changed.'));
  else if (changes.length === 0) warn(t('There is nothing to change.'));
  else if (isWritten) warn(t('Changed {0}.', count));
  else warn(t('This would change {0}. Add --write to apply it.', count));
  return failure || (flags.check && changes.length > 0) ? EXIT.faults : EXIT.fine;
}

function fileChangesOf(changes: readonly Change[]): object[] {
  const moves = movesAmong(changes);
  const moved = new Set(moves.values());
  return changes.flatMap((change) => {
    const { path, before, after } = change;
    if (before?.kind === 'folder' || moved.has(change)) return [];
    if (!after) return { path, action: 'delete' };
    if (after.kind === 'link') return { path, action: 'link', target: after.target };
    const from = moves.get(change)?.path;
    return from ? { path, action: 'move', from } : { path, action: before ? 'edit' : 'create' };
  });
}

function jsonOf({ root, figures, changes, notes, unsolved }: Plan): object {
  const worded = (remark: Remark): object => ({ ...remark, message: String(remark.message) });
  return {
    root,
    tokenEncoding: TOKEN_ENCODING,
    harnesses: figures().map((each) => ({ ...each, harness: each.harness.id })),
    changes: fileChangesOf(changes),
    notes: notes.map(worded),
    unsolved: unsolved.map(worded),
  };
}

function summaryOf({ root, figures, notes, unsolved }: Plan): string {
  const columns: [keyof Figures, string][] = [
    ['tokens', t('Tokens a request')],
    ['losses', t('Files lost')],
    ['repeats', t('Sent twice')],
  ];
  const rows = [
    ['', ...columns.map(([, title]) => title)],
    ...figures().map(({ harness, before, after }) => [
      harness.title,
      ...columns.map(([key]) => `${withThousands(before[key])} → ${withThousands(after[key])}`),
    ]),
  ];
  const lineOf = (row: string[]): string =>
    row
      .map((cell, column) => padded(cell, widest(rows.map((each) => each[column] ?? ''))))
      .join('   ')
      .trimEnd();
  const nameOf = ({ path }: Remark): string => paths.relativePosix(root, path);
  const section = (title: string, remarks: readonly Remark[]): string[] =>
    remarks.length === 0
      ? []
      : [
          '',
          paint('bold', title),
          ...groupBy(remarks, ({ message }) => message.key).map(
            (same) =>
              `${paragraph(listOf(same.map(nameOf)))}\n${paint('dim', paragraph(same[0].message).replace(/^/gm, '  '))}`,
          ),
        ];
  const lines = [
    ...rows.map((row, index) => (index === 0 ? paint('bold', lineOf(row)) : lineOf(row))),
    ...section(t('Plan'), notes),
    ...section(t('Not solved'), unsolved),
  ];
  return `${lines.join('\n')}\n`;
}
