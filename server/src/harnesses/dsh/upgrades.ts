// What an upgrade breaks and how to rewrite it, and what an older release does not read yet.
import * as paths from '../../files/paths';
import { msg, t, type Message } from '../../i18n';
import { changeTo, type Cause, type Fix, type TextEdit } from '../../model/cause';
import type { Session } from '../../model/session';
import { stringOf, valueAt } from '../../syntax/data';
import { asValue } from '../../syntax/yaml-write';
import type { Notes } from '../kit/notes';
import { upgradeCause, type Break } from '../kit/releases';
import { usagesIn, type Usage } from './version-specific';
import { homeOf, profileFolder } from './home';
import { PATCH_FILE } from './patches';
import { has, SINCE } from './releases';
import { addingEntries, removing } from './rewrite';
import { PLUGIN_PREFIX } from './row';
import { cwdIsGone } from './variables';
import { treeOf } from './yaml-file';

const REGISTRY = 'agent-preset-registry';
/** A path from a preset's own folder: a plugin's file, or a URL beside `baseUrl`. */
const RELATIVE =
  /(?<=\bname: *['"]?)(?=\.\.?\/)|(?<=new URL\(\s*['"])(?=[^'"/:]+(?:\/[^'":]*)?['"]\s*,\s*(?:ctx\.)?baseUrl)/g;

/** Each takes the place of what the composition says there, which cannot name the cause. */
export function addUpgrades(session: Session, notes: Notes): void {
  for (const usage of usagesIn(session)) {
    const cause = usage.isNew ? tooNew(session, usage) : tooOld(session, usage);
    if (!cause) continue;
    const index = notes.causes.findIndex(
      ({ code, at }) =>
        code === 'composition' && at.path === cause.at.path && at.start === cause.at.start,
    );
    if (index >= 0 && cause.severity !== 'info') notes.causes.splice(index, 1);
    notes.causes.push(cause);
  }
}

function typedOf({ file, at }: Usage): string {
  return file.text.slice(at.start, at.end);
}

function tooNew({ release }: Session, usage: Usage): Cause | undefined {
  const { form, change, at } = usage;
  if (has(release, change)) return undefined;
  const isIgnored = form === 'personaPrefix' || form === 'row';
  return {
    code: 'upgrade',
    at,
    severity: isIgnored ? 'warning' : 'error',
    effect: isIgnored ? msg('not use this setting') : msg('refuse every session on this preset'),
    reason: msg(
      '`{0}` needs {1} or later, and the release is {2}.',
      typedOf(usage),
      SINCE[change],
      release.version,
    ),
    advice: msg('Upgrade, or correct `releases` in preamble.yaml.'),
  };
}

function tooOld(session: Session, usage: Usage): Cause | undefined {
  const { release } = session;
  const { form, change, at } = usage;
  // Once it is gone, the variable is simply unknown.
  if (form === 'cwd' && has(release, change)) return undefined;
  if (form === 'model') {
    const reason = msg(
      "From {0} on, `settings.yaml` is moved into the profile's patch at the first start, too late for a request that is sent at once.",
      SINCE[change],
    );
    return { code: 'upgrade', at, severity: 'info', reason };
  }
  return upgradeCause(session, at, {
    version: SINCE[change],
    ...breakOf(session, usage),
  });
}

function breakOf(session: Session, usage: Usage): Omit<Break, 'version'> {
  const { form, change, file, at, field } = usage;
  const version = SINCE[change];
  const renamed = (effect: Message, name: string): Omit<Break, 'version'> => ({
    effect,
    reason: msg('From {0} on, `{1}` is called `{2}`.', version, typedOf(usage), name),
    fixes: [changeTo(at, name)],
  });
  const patch = patchFileOf(session);
  const shown = paths.display(patch, session);
  switch (form) {
    case 'text':
      return renamed(msg('refuse every session on this preset'), 'prefix');
    case 'code':
      return renamed(msg('refuse every session on this preset'), 'ptc');
    case 'persona':
      return renamed(msg('ignore this setting'), 'personaPrefix');
    case 'roster':
      return renamed(msg('skip this entry'), REGISTRY);
    case 'dshHome':
      return {
        effect: msg('ignore this setting'),
        reason: msg('From {0} on, the instructions follow `DSH_HOME` alone.', version),
        fixes: fixOf(t('Remove `{0}`', 'dshHome'), field && removing(file, field)),
      };
    case 'section': {
      const id = stringOf(valueAt(field?.value, 'default')) ?? '';
      const lines = [
        `- id: ${REGISTRY}`,
        '  config:',
        `    default: ${asValue(id === 'code' ? 'ptc' : id)}`,
      ];
      const [added, removed] = [
        addingEntries(session.files, patch, lines),
        field && removing(file, field),
      ];
      return {
        effect: msg('ignore this setting'),
        reason: msg(
          'From {0} on, the default preset is set in a patch of `{1}`.',
          version,
          REGISTRY,
        ),
        fixes: fixOf(t('Move it to {0}', shown), added && removed && [...added, ...removed]),
      };
    }
    case 'folder':
      return {
        effect: msg('not read this preset'),
        reason: msg(
          'From {0} on, a preset is a row in a patch, and `.agent-presets` is not read.',
          version,
        ),
        fixes: fixOf(
          t('Declare it in {0}', shown),
          paths.isWithin(homeOf(session), file.path)
            ? addingEntries(session.files, patch, asRow(session, usage))
            : undefined,
        ),
      };
    default:
      return {
        effect: msg('fail every turn'),
        reason: cwdIsGone(),
        advice: msg('Remove the clause.'),
      };
  }
}

function fixOf(title: string, edits: TextEdit[] | undefined): Fix[] {
  return edits ? [{ title, safe: false, edits }] : [];
}

/** A profile's, as the home's patch is also applied to `headless`, which has no presets. */
function patchFileOf(session: Session): string {
  const profile = session.options.profile === 'desktop' ? 'desktop' : 'web';
  return paths.child(profileFolder(homeOf(session), profile), PATCH_FILE);
}

/** The entry that declares a folder's preset, with its comments. Its other files stay where they are. */
function asRow(session: Session, { file }: Usage): string[] {
  const folder = paths.dirname(file.path);
  const id = paths.basename(folder);
  const rows = usagesIn(session)
    .filter((each) => each.form === 'text' && each.at.path === file.path)
    .reduceRight(
      (text, { at }) => `${text.slice(0, at.start)}prefix${text.slice(at.end)}`,
      file.text,
    )
    .replace(RELATIVE, `../../.agent-presets/${id}/`)
    .trimEnd()
    .split(/\r?\n/)
    .filter((line) => !/^(?:---|\.\.\.)\s*$/.test(line));
  const about = session.files.tryRead(paths.child(folder, 'preset.yml'));
  const facts = ['name', 'description'].flatMap((key) => {
    const value = about && stringOf(valueAt(treeOf(about).root, key));
    return value ? `        ${key}: ${JSON.stringify(value)}` : [];
  });
  return [
    '- insert:',
    `    - id: ${asValue(`preset-${id}`)}`,
    `      name: '${PLUGIN_PREFIX}agent-preset'`,
    '      config:',
    `        id: ${asValue(id)}`,
    ...facts,
    '        plugins:',
    ...rows.map((line) => line && `          ${line}`),
  ];
}
