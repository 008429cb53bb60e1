// What a user's preset loses by leaving something out. Each is reported only if there is a loss.
import type { Cause, Fix } from '../../model/cause';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, t } from '../../i18n';
import type { Session } from '../../model/harness';
import { activeRows, compositionOf, type Composition } from './composition';
import { compositionWarning } from './report';
import { configOf, isPlugin, PLUGIN_PREFIX, type Row } from './rows';
import { SHIPPED_MAX_BYTES } from './shipped';
import { FINDERS, skillRootsOf } from './skill-roots';

const SKILLS_BESIDE = `!!js "process.getBuiltinModule('node:url').fileURLToPath(new URL('skills/', baseUrl))"`;

export function presetGaps(
  session: Session,
  composition: Composition,
  hasInstructions: boolean,
): Cause[] {
  const { preset, presetRows } = composition;
  const file = preset?.file;
  if (!file || preset.isBroken) return [];
  const { files } = session;
  const hasSkills = (root: string): boolean =>
    files.memo(presetGaps, root, () => FINDERS.plain.find(files, root).length > 0, Object.is);
  // A row that is there but disabled was switched off on purpose.
  const missing = (...plugins: string[]): string[] =>
    plugins.filter(
      (plugin) =>
        !presetRows.some((row) => isPlugin(row, plugin)) &&
        activeRows(composition, plugin).length === 0,
    );
  const own = paths.child(paths.dirname(file.path), 'skills');
  const roots = skillRootsOf(session, composition).map(({ path }) => path);
  const causes: Cause[] = [];

  const forInstructions = missing('agent-instructions');
  if (forInstructions.length > 0 && hasInstructions) {
    causes.push(missingRows(file, forInstructions, t('send no AGENTS.md under this preset')));
  }
  const forSkills = missing('skill-filesystem', 'tool-skill');
  if (forSkills.length > 0 && [...roots, own].some(hasSkills)) {
    causes.push(missingRows(file, forSkills, t('list no skills under this preset')));
  }
  return causes;
}

/** For a skill in the preset's own `skills/`, where that is no root. */
export function whyUnscanned(session: Session, skill: SourceFile): Cause[] | undefined {
  const composition = compositionOf(session);
  const file = composition.preset?.file;
  if (!file) return undefined;
  const { files } = session;
  const own = paths.child(paths.dirname(file.path), 'skills');
  const isOwn = ({ path }: { path: string }): boolean =>
    files.identity(path) === files.identity(own);
  if (!paths.isWithin(own, skill.path) || skillRootsOf(session, composition).some(isOwn)) {
    return undefined;
  }
  const [row] = activeRows(composition, 'skill-filesystem');
  return configOf(row).isComputed('customSkillDirs') ? [] : [unscanned(skill, file, row)];
}

function missingRows(file: SourceFile, plugins: readonly string[], effect: string): Cause {
  const names = listOf(plugins.map((plugin) => `\`${plugin}\``));
  const lines = plugins.flatMap((plugin) => [
    `- id: ${plugin}`,
    `  name: '${PLUGIN_PREFIX}${plugin}'`,
    ...(plugin === 'agent-instructions' ? ['  config:', `    maxBytes: ${SHIPPED_MAX_BYTES}`] : []),
  ]);
  const { text, eol } = file;
  const end = file.at({ start: text.length, end: text.length });
  const edits = [{ ...end, text: (text.endsWith('\n') ? '' : eol) + lines.join(eol) + eol }];
  const fix: Fix = { title: t('Add {0}', names), safe: false, edits };
  const reason = t('A preset has only the rows that it lists, and this one lacks {0}.', names);
  return compositionWarning(file.firstLine(), effect, reason, {
    advice: t('Add what is missing, with `disabled: true` if you mean to go without.'),
    fixes: /^-\s/m.test(text) ? [fix] : [],
  });
}

function unscanned(skill: SourceFile, preset: SourceFile, row: Row | undefined): Cause {
  const at = row?.at?.path === preset.path ? row.at : preset.firstLine();
  const line = preset.lineAt(at.start);
  const before = preset.text.slice(line.start, at.start);
  const indent = /^[ -]*(?=id:)/.exec(before)?.[0].replace('-', ' ');
  const lines = ['config:', '  customSkillDirs:', `    - ${SKILLS_BESIDE}`];
  const text = lines.map((each) => `${preset.eol}${indent}${each}`).join('');
  const edits = [{ ...line, start: line.end, text }];
  const canFix = indent !== undefined && !configOf(row).written;
  return {
    code: 'location',
    at: skill.firstLine(),
    severity: 'warning',
    effect: t("never list the skills in this preset's `skills/`"),
    reason: t('That folder is scanned only if `customSkillDirs` names it.'),
    advice: t('Add `{0}` to that list.', SKILLS_BESIDE),
    related: [{ at, label: paths.basename(preset.path) }],
    fixes: canFix ? [{ title: t('Scan `skills/`'), safe: false, edits }] : [],
  };
}
