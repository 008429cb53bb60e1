import { stringify } from 'yaml';
import { isSent } from '../assembly/model';
import { findTrigger, withTriggerFirst } from '../documents/triggers';
import { HAN } from '../documents/triggers/find';
import * as paths from '../files/paths';
import { contentOfBuffer, SourceFile } from '../files/source-file';
import { listOf, t } from '../i18n';
import type { SkillDraft } from '../protocol';
import { groupBy } from '../rules/shared/reports';
import { isValidName } from '../rules/shared/skill';
import { catalogOf } from './assemble';
import { settingsFor } from './config/config';
import type { Project } from './project';

/** A skill's text, and each place where a harness that applies would list it. */
export function draftSkill(project: Project, name: string, trigger: string): SkillDraft {
  const { files } = project;
  if (!isValidName(name)) {
    return { fault: t('Use a-z, 0-9 and single hyphens, in at most 64 characters: `pdf-tools`.') };
  }
  const description = descriptionOf(trigger);
  const limit = settingsFor(project.config, '').limits.description;
  if (description.length > limit) return { fault: t('Keep it within {0} characters.', limit) };

  // YAML 1.1 quotes `yes` and `no` too, which some harnesses read as booleans.
  const frontmatter = stringify({ name, description }, { lineWidth: 0, version: '1.1' });
  const text = `---\n${frontmatter}---\n\n# ${name}\n\n`;
  const content = contentOfBuffer(text, undefined);
  const spots = project.harnesses.flatMap((harness) => {
    const catalog = catalogOf(harness, project.session(harness));
    if (!catalog) return [];
    return catalog.spec.roots.flatMap((skillRoot) => {
      const path = paths.join(skillRoot.path, name, 'SKILL.md');
      const entry = catalog.spec.entry(new SourceFile(path, content), skillRoot);
      if (skillRoot.isReadOnly || !isSent(entry)) return [];
      const isTaken = files.exists(path) || catalog.isClaimed(name, path);
      return [{ path, folder: skillRoot.path, title: harness.title, isTaken }];
    });
  });
  if (spots.some(({ isTaken }) => isTaken)) {
    return { fault: t('There is a skill named `{0}` already.', name) };
  }
  const places = groupBy(spots, ({ path }) => path).flatMap((same) =>
    same.slice(0, 1).map(({ path, folder }) => {
      const titles = [...new Set(same.map(({ title }) => title))];
      const isOwn = project.owns(path);
      // The project's own first, then those that most harnesses read, then those in use.
      const rank = (isOwn ? 100 : 0) + 2 * titles.length + (files.isFolder(folder) ? 1 : 0);
      return { path, label: project.display(folder), harnesses: listOf(titles), rank };
    }),
  );
  if (places.length === 0) return { fault: t('No harness of this project lists skills.') };
  return { text, places: places.sort((a, b) => b.rank - a.rank) };
}

/** The description opens with the trigger, however that was put. */
function descriptionOf(trigger: string): string {
  const typed = trigger.trim().replace(/\s+/g, ' ');
  const found = findTrigger(typed);
  if (found.kind === 'first' || found.kind === 'unread') return typed;
  const moved = withTriggerFirst(typed, found);
  if (moved) return moved;
  const clause = typed.replace(/[时時]?[.。]?$/, '');
  // These words are written alike in Simplified and Traditional Chinese.
  if (HAN.test(clause)) return `如果涉及${clause}，使用此技能。`;
  const lowered = clause.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());
  // "merging PDFs" and "asked for tides" follow "when"; "PDF forms" does not.
  const isClause = /^(?:[a-z]+(?:ing|ed)|the|an?|someone|you|i) /i.test(lowered);
  return `Use ${isClause ? 'when' : 'for'} ${lowered}.`;
}
