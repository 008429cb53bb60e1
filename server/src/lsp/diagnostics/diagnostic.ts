import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import * as paths from '../../files/paths';
import { plainText } from '../../i18n';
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
