// Choosing a project's harnesses: what was detected and why, and the edit that names a choice.
import { CONFIG_NAME, type Project, type Use } from '../../engine';
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import { t } from '../../i18n';
import type { TextEdit } from '../../model/cause';
import type { AgentChoice } from '../../protocol';
import { editableConfig, withKey } from '../../rules/shared/config-edits';
import { fieldOf, itemsOf, stringOf } from '../../syntax/data';

/** Why a harness applies, as a sentence. */
function evidenceText(project: Project, { evidence, path }: Use): string {
  const place = path === undefined ? undefined : project.display(path);
  if (place === undefined)
    return evidence === 'named'
      ? t('It is named on the command line.')
      : t('It is assumed, as no harness is in use.');
  return {
    named: () => t('It is named in {0}.', place),
    files: () => t('The project has {0}.', place),
    installs: () => t('It installs {0}.', place),
    'ignored-files': () => t('This checkout has {0}, which is ignored.', place),
    home: () => t('{0} is on this machine, and it reads a file of the project.', place),
    assumed: () => t('It is assumed, because of {0}.', place),
  }[evidence]();
}

/** Every harness, those with evidence first. A choice is shared, so what holds on one machine only is not proposed. */
export function agentChoicesOf(project: Project): AgentChoice[] {
  const { uses, detectedUses } = project;
  const known = [
    ...uses,
    ...detectedUses.filter((use) => !project.harnesses.includes(use.harness)),
  ];
  const proposed = uses.filter(({ evidence }) => ['named', 'files', 'installs'].includes(evidence));
  const others = HARNESSES.filter((harness) => !known.some((use) => use.harness === harness));
  return [
    ...known.map((use) => ({
      id: use.harness.id,
      title: use.harness.title,
      reason: evidenceText(project, use),
      isProposed: proposed.includes(use),
    })),
    ...others.map(({ id, title }) => ({ id, title, isProposed: false })),
  ];
}

export function configPathOf({ root }: Project): string {
  return paths.child(root, CONFIG_NAME);
}

/** Sets `harnesses` and leaves the rest of the config as it is. Nothing if the config cannot be edited. */
export function naming(project: Project, ids: readonly string[]): TextEdit[] | undefined {
  const config = editableConfig(project.files, configPathOf(project));
  if (!config) return undefined;
  const { file, top } = config;
  const list = `[${ids.join(', ')}]`;
  const field = fieldOf(top, 'harnesses');
  if (!field) return [withKey(file, `harnesses: ${list}`)];
  const { key, value } = field;
  const present = (value.kind === 'list' ? itemsOf(value) : [value]).map(stringOf);
  if (present.length === ids.length && ids.every((id) => present.includes(id))) return [];
  const colon = file.text.indexOf(':', key.end) + 1;
  const end = Math.max(colon, file.text.slice(0, value.end).trimEnd().length);
  return [{ path: file.path, start: colon, end, text: ` ${list}` }];
}
