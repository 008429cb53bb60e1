import { pathToFileURL } from 'node:url';
import { version } from '../../../../package.json';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { RULES } from '../../rules';
import type { Rule } from '../../rules/rule';
import { repositoryPath, repositoryRoot } from '../places';
import { regionOf, uncheckedLine, type Results } from '../results';
import { toJson, warn } from '../terminal';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;
const ROOT_ID = '%SRCROOT%';

export function sarif(checked: Results): string {
  const { files, findings } = checked;
  const unchecked = uncheckedLine(checked);
  if (unchecked) warn(unchecked);
  const notifications = unchecked ? [{ level: 'warning', message: messageOf(unchecked) }] : [];
  const root = repositoryRoot(files);
  const results = findings.map(({ rule, severity, message, at, related, harnesses }) => ({
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: messageOf(message),
    locations: [locationOf(files, root, at)],
    relatedLocations: related.map((link, id) => ({
      id,
      ...locationOf(files, root, link.at),
      message: messageOf(link.label),
    })),
    properties: { harnesses },
  }));
  const run = {
    tool: { driver: { name: 'Preamble', version, rules: RULES.map(descriptorOf) } },
    originalUriBaseIds: { [ROOT_ID]: { uri: fileUri(paths.child(root, '')) } },
    columnKind: 'utf16CodeUnits',
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    results,
  };
  return toJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [run],
  });
}

/** In SARIF, a single brace opens a placeholder. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&') };
}

function descriptorOf(rule: Rule): object {
  const { what, why, fix } = rule.explain();
  return {
    id: rule.id,
    shortDescription: messageOf(what),
    fullDescription: messageOf(why),
    help: messageOf(fix),
    defaultConfiguration: { level: LEVELS[rule.severities[0] ?? 'warning'] },
  };
}

/** Node leaves some characters that URLs allow and URIs do not. */
function fileUri(path: string): string {
  return pathToFileURL(path).href.replace(/[[\]|^]/g, encodeURIComponent);
}

function locationOf(files: Files, root: string, at: Location): object {
  const { line, column, endLine, endColumn } = regionOf(files, at);
  const relative = repositoryPath(root, at.path);
  const artifactLocation = relative
    ? { uri: relative.split('/').map(encodeURIComponent).join('/'), uriBaseId: ROOT_ID }
    : { uri: fileUri(at.path) };
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation, region } };
}
