// The report of `test`, for people, for programs and for CI.
import { summaryOf, type CaseResult } from '../features/trigger';
import type { Files } from '../files/files';
import { excerpt, sentences, t } from '../i18n';
import { groupBy, type Group } from '../lists';
import type { Harness } from '../model/harness';
import { fromHere, placeOf, pointOf } from './places';
import { inert, paint, paragraph, toJson } from './terminal';

export interface TestReport {
  readonly files: Files;
  readonly harness: Harness;
  readonly model?: string;
  readonly via?: string;
  readonly since?: string;
  readonly note: string;
  readonly results: readonly CaseResult[];
}

export const TEST_FORMATS = { text, json, junit };

const MARKS = { passed: ['green', '✓'], failed: ['red', '✗'], error: ['yellow', '!'] } as const;

function changesOf(
  results: readonly CaseResult[],
): Record<'gained' | 'lost' | 'uncompared', number> {
  const count = (test: (result: CaseResult) => boolean): number => results.filter(test).length;
  return {
    gained: count(({ change }) => change === 'gained'),
    lost: count(({ change }) => change === 'lost'),
    uncompared: count(({ status, before }) => status === 'error' || before?.status === 'error'),
  };
}

function json({ files, harness, model, via, since, note, results }: TestReport): string {
  return toJson({
    harness: harness.id,
    model: model ?? null,
    via,
    note,
    cases: results.map(({ at, ...result }) => ({ ...result, source: at && pointOf(files, at) })),
    summary: summaryOf(results),
    since: since === undefined ? undefined : { ref: since, ...changesOf(results) },
  });
}

function text(report: TestReport): string {
  const { harness, model, since, note, results } = report;
  const { passed, failed, errors } = summaryOf(results);
  const { gained, lost, uncompared } = changesOf(results);
  const who = model ? `${harness.title}, ${model}` : harness.title;
  const score =
    passed + failed > 0
      ? t('{0} passed, {1} failed, {2} errors.', passed, failed, errors)
      : t('No score: {0} errors.', errors);
  const lines = [
    paint('bold', inert(`${who}: ${score}`)),
    since !== undefined &&
      inert(
        t('Since {0}: {1} gained, {2} lost, {3} not compared.', since, gained, lost, uncompared),
      ),
    paint('dim', note),
  ];
  const blocks = groupBy(results, ({ path }) => path).map((group) => blockOf(report, group));
  return `${[...blocks, lines.filter(Boolean).join('\n')].join('\n\n')}\n`;
}

/** A reason that all of a skill's cases share is said once. */
function blockOf(report: TestReport, results: Group<CaseResult>): string {
  const [first] = results;
  const isShared = results.every(
    ({ status, reason, runs }) =>
      status !== 'passed' && reason === first.reason && !runs.some((run) => 'loaded' in run),
  );
  // A pass without a description says nothing about that either.
  const described = results.find(
    ({ status, runs, description }) =>
      runs.length > 0 && (status === 'failed' || (status === 'passed' && !description)),
  );
  return [
    `${paint('bold', inert(first.skill))}  ${paint('dim', inert(fromHere(first.path)))}`,
    ...results.flatMap((result) => {
      const details = sentences(
        result.status !== 'passed' && !isShared && result.reason,
        comparison(report, result),
      );
      return [
        lineOf(report, result),
        ...(details ? [paragraph(details).replace(/^/gm, '    ')] : []),
      ];
    }),
    ...(isShared ? [paragraph(first.reason)] : []),
    ...(described ? [paragraph(descriptionOf(described))] : []),
  ].join('\n');
}

function lineOf(report: TestReport, result: CaseResult): string {
  const { status, skill, picked, runs } = result;
  const [style, mark] = MARKS[status];
  const answered = runs.filter((run) => 'loaded' in run).length;
  const counts =
    answered > 0 ? `${picked.filter((each) => each === skill).length}/${answered}` : ' - ';
  return `  ${paint(style, mark)} ${counts}  ${inert(titleOf(report, result))}`;
}

function titleOf(
  { files }: TestReport,
  { query, shouldTrigger, at }: CaseResult,
  length?: number,
): string {
  if (shouldTrigger === undefined) return at ? placeOf(files, at) : '';
  const request = excerpt(query, length);
  return shouldTrigger ? t('should load: {0}', request) : t('should not load: {0}', request);
}

function comparison(
  { since = '' }: TestReport,
  { before, change, status }: CaseResult,
): string | undefined {
  if (!before || status === 'error') return undefined;
  if (change === 'gained') return t('Gained since {0}. Then: {1}', since, before.reason);
  if (change === 'lost') return t('Lost since {0}. Then: {1}', since, before.reason);
  return before.status === 'error'
    ? t('Not compared with {0}: {1}', since, before.reason)
    : undefined;
}

function descriptionOf({ description }: CaseResult): string {
  return description
    ? t('The description as the model got it: {0}', description)
    : t('The model got its name without a description.');
}

function junit(report: TestReport): string {
  const { harness, model = '', note, results } = report;
  const totalsOf = (some: readonly CaseResult[]): Record<string, number> => {
    const { failed, errors } = summaryOf(some);
    return { tests: some.length, failures: failed, errors };
  };
  const properties = Object.entries({ harness: harness.id, model, note }).map(([name, value]) =>
    element('property', { name, value }),
  );
  const suites = groupBy(results, ({ path }) => path).map((group) =>
    element('testsuite', { name: group[0].skill, ...totalsOf(group) }, [
      element('properties', {}, properties),
      ...group.map((result) => testCaseOf(report, result)),
    ]),
  );
  const all = element('testsuites', { name: 'preamble test', ...totalsOf(results) }, suites);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${all}\n`;
}

function testCaseOf(report: TestReport, result: CaseResult): string {
  const { skill, status, reason, runs, at } = result;
  const place = at && { file: fromHere(at.path), line: pointOf(report.files, at).line };
  const isDescribed = status === 'failed' && runs.length > 0;
  const details = [
    escaped(sentences(reason, comparison(report, result), isDescribed && descriptionOf(result))),
  ];
  const outcome =
    status === 'passed'
      ? element('system-out', {}, details)
      : element(status === 'failed' ? 'failure' : 'error', { message: reason }, details);
  return element(
    'testcase',
    { classname: skill, name: titleOf(report, result, Infinity), ...place },
    [outcome],
  );
}

function element(
  name: string,
  attributes: Record<string, string | number>,
  children: readonly string[] = [],
): string {
  const head = [
    name,
    ...Object.entries(attributes).map(([key, value]) => `${key}="${escaped(String(value))}"`),
  ].join(' ');
  return children.length > 0 ? `<${head}>\n${children.join('\n')}\n</${name}>` : `<${head}/>`;
}

/** XML cannot hold control characters, half characters or the last two of a plane, even as references. */
function escaped(value: string): string {
  return inert(value)
    .replace(/[\p{Surrogate}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
