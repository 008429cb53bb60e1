import { DiagnosticSeverity, DiagnosticTag, type Diagnostic } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { UnusedEntry } from '../../features/check/baseline-unused';
import * as paths from '../../files/paths';
import { plainText, t } from '../../i18n';
import type { Finding } from '../../model/finding';
import type { ServerContext } from '../context';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** The manual ships in the package, beside `dist/`. */
const RULES_PAGE = URI.file(paths.join(__dirname, '..', 'docs', 'rules.md')).toString();

/** `files` are those in which it was found. */
export function toDiagnostic(
  context: ServerContext,
  finding: Finding,
  files = context.files,
): Diagnostic {
  const { rule, at, severity, message, related } = finding;
  return {
    range: context.rangeOf(at, files),
    severity: finding.isOffer ? DiagnosticSeverity.Hint : SEVERITIES[severity],
    source: 'preamble',
    code: rule,
    codeDescription: { href: `${RULES_PAGE}#${rule.replace('/', '')}` },
    message: plainText(message),
    relatedInformation: related.map((link) => ({
      location: context.locationOf(link.at, files),
      message: plainText(link.label),
    })),
  };
}

export function toHint(
  context: ServerContext,
  { at, entry, needed }: UnusedEntry,
  files = context.files,
): Diagnostic {
  const message =
    needed > 0
      ? t(
          'This entry accepts {0} findings, and {1} still has {2}.',
          entry.count,
          entry.path,
          needed,
        )
      : t('This entry is no longer needed: the finding in {0} is gone.', entry.path);
  return {
    range: context.rangeOf(at, files),
    severity: DiagnosticSeverity.Hint,
    tags: needed > 0 ? [] : [DiagnosticTag.Unnecessary],
    source: 'preamble',
    message,
  };
}
