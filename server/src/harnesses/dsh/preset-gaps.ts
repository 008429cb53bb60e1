// What a user's preset loses by leaving something out. Each is reported only if there is a loss.
import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { SourceFile } from '../../files/source-file';
import { listOf, msg, t, type Message } from '../../i18n';
import { replacing, warning } from '../../model/cause';
import type { PartStatus } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Notes } from '../kit/notes';
import { absenceOf, activeRows, compositionOf, type Composition } from './composition';
import { addingItems } from './rewrite';
import { configOf, PLUGIN_PREFIX, rowOf } from './row';
import { SHIPPED_MAX_BYTES } from './shipped';
import { FINDERS, skillRootsOf } from './skill-roots';

const SKILLS_BESIDE = `!!js "process.getBuiltinModule('node:url').fileURLToPath(new URL('skills/', baseUrl))"`;

const holdsSkills = query(
  (files: Files, root: string) => FINDERS.plain.find(files, root).length > 0,
  Object.is,
);

export function warnOfGaps(session: Session, hasInstructions: boolean, notes: Notes): void {
  const composition = compositionOf(session);
  const { preset, presetRows } = composition;
  if (!preset?.written || preset.isBroken) return;
  const { at, file, list } = preset.written;
  const { files } = session;
  const hasSkills = ({ root }: { root: string }): boolean => holdsSkills(files, root);
  const warn = (wanted: readonly string[], isLoss: () => boolean, effect: Message): void => {
    // A row that is there but disabled was switched off on purpose.
    const plugins = wanted.filter(
      (each) => !rowOf(presetRows, each) && absenceOf(composition, each),
    );
    if (plugins.length === 0 || !isLoss()) return;
    const names = listOf(plugins.map((plugin) => `\`${plugin}\``));
    const edits = addingItems(file, list, plugins.flatMap(linesOf));
    const reason = msg('A preset has only the rows that it lists, and this one lacks {0}.', names);
    notes.warn(at, effect, reason, {
      advice: msg('Add what is missing, with `disabled: true` if you mean to go without.'),
      fixes: edits ? [{ title: t('Add {0}', names), safe: false, edits }] : [],
    });
  };
  warn(['agent-instructions'], () => hasInstructions, msg('send no AGENTS.md under this preset'));
  const isLoss = (): boolean => skillRootsOf(session).some(hasSkills);
  warn(['skill-filesystem', 'tool-skill'], isLoss, msg('list no skills under this preset'));
}

function linesOf(plugin: string): string[] {
  const config =
    plugin === 'agent-instructions' ? ['  config:', `    maxBytes: ${SHIPPED_MAX_BYTES}`] : [];
  return [`- id: ${plugin}`, `  name: '${PLUGIN_PREFIX}${plugin}'`, ...config];
}

/** For a skill in the preset's own `skills/`, where no row is seen to name that folder. */
export function unscanned(composition: Composition, skill: SourceFile): PartStatus {
  const [row] = activeRows(composition, 'skill-filesystem');
  const preset = composition.preset?.written?.file;
  if (!preset || configOf(row).isComputed('customSkillDirs')) {
    const reason = msg(
      '`{0}` of `{1}` is computed at run time.',
      'customSkillDirs',
      'skill-filesystem',
    );
    return { status: 'not-modelled', reason, causes: [] };
  }
  const at = row?.at?.path === preset.path ? row.at : preset.firstLine();
  const line = preset.lineAt(at.start);
  const indent = /^[ -]*(?=id:)/
    .exec(preset.text.slice(line.start, at.start))?.[0]
    .replace('-', ' ');
  const lines = ['config:', '  customSkillDirs:', `    - ${SKILLS_BESIDE}`];
  const text = lines.map((each) => `${preset.eol}${indent}${each}`).join('');
  const canFix = indent !== undefined && !configOf(row).written;
  const effect = msg("never list the skills in this preset's `skills/`");
  const reason = msg('That folder is scanned only if `customSkillDirs` names it.');
  const cause = warning('location', skill.firstLine(), effect, reason, {
    advice: msg('Add `{0}` to that list.', SKILLS_BESIDE),
    related: [{ at, label: paths.basename(preset.path) }],
    fixes: canFix ? [replacing(t('Scan `skills/`'), { ...line, start: line.end }, text)] : [],
  });
  return { status: 'unseen', causes: [cause] };
}
