import { LIMITS } from '../../files/limits';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg, t, type Message } from '../../i18n';
import { replacing } from '../../model/cause';
import type { Report } from '../../model/finding';
import { idsOf } from '../../model/run';
import { isNotText } from '../../model/unreadable';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf, withFixes } from '../shared/reports';

const ANY = /[\u202a-\u202e\u2066-\u2069\udb40]/;
/** A subdivision's flag is a black flag, a few tag letters and a cancel tag. */
const FLAG_OR_HIDDEN =
  /\u{1f3f4}[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}|([\u202a-\u202e\u2066-\u2069]+|[\u{e0000}-\u{e007f}]+)/gu;

export const fileHiddenText: Rule = {
  id: 'file/hidden-text',
  severities: ['error', 'warning'],
  example: inFile('AGENTS.md', 'Run the tests.\u202e', 'Run the tests.'),
  explain: () => ({
    what: t('A file holds bidirectional controls or tag characters.'),
    why: t(
      'The model reads text that a reviewer cannot see. It is an error where a harness blocks the whole file for one invisible character.',
    ),
    fix: t('Remove them.'),
  }),
  check({ file, fates, losses }) {
    const blocked = reportsOf(losses, 'blocked', { byPlace: true });
    const hidden =
      file && ANY.test(file.text) && !isNotText(file) ? hiddenIn(file, idsOf(fates)) : [];
    const isBlocked = ({ at }: Report): boolean =>
      blocked.some((other) => other.at.start < at.end && at.start < other.at.end);
    return [...blocked, ...hidden.filter((report) => !isBlocked(report))].map((report) =>
      report.fixes?.length
        ? report
        : withFixes(report, [replacing(t('Remove the hidden characters'), report.at, '')]),
    );
  },
};

function hiddenIn(file: SourceFile, harnesses: string[]): Report[] {
  const reports: Report[] = [];
  for (const { 1: run, index } of file.text.matchAll(FLAG_OR_HIDDEN)) {
    if (run === undefined) continue;
    const at = file.at({ start: index, end: index + run.length });
    reports.push({ at, severity: 'warning', message: describe(run), harnesses });
    if (reports.length === LIMITS.findingsPerRule) break;
  }
  return reports;
}

function describe(run: string): Message {
  const codes = Array.from(run.slice(0, 400), (character) => character.codePointAt(0) ?? 0);
  const [first = 0] = codes;
  if (first < 0xe0000) {
    return msg(
      'An invisible control (U+{0}) makes this text show in another order than the model reads it. Remove it.',
      first.toString(16).toUpperCase(),
    );
  }
  const spelt = String.fromCharCode(...codes.map((code) => code - 0xe0000)).replace(/[^ -~]/g, '');
  return msg('Invisible tag characters tell the model "{0}". Remove them.', excerpt(spelt));
}
