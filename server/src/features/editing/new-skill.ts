import { catalogOf, isNameTaken, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { fileOf } from '../../files/source-file';
import { listOf, t } from '../../i18n';
import { groupBy } from '../../lists';
import { isSent } from '../../model/assembly';
import { yaml } from '../../packages';
import type { SkillDraft } from '../../protocol';
import { isValidName } from '../../rules/shared/skill';

/** A skill's text, and each place where a harness that applies would list it. */
export function draftSkill(project: Project, name: string): SkillDraft {
  const { files } = project;
  if (!isValidName(name)) {
    return { fault: t('Use a-z, 0-9 and single hyphens, in at most 64 characters: `pdf-tools`.') };
  }
  // YAML 1.1 quotes `yes` and `no` too, which some harnesses read as booleans.
  const frontmatter = yaml().stringify({ name, description: 'Use when …' }, { version: '1.1' });
  const text = `---\n${frontmatter}---\n\n# ${name}\n\n`;
  const spots = project.harnesses.flatMap((harness) => {
    const catalog = catalogOf(harness, project.session(harness));
    if (!catalog) return [];
    return catalog.sources.flatMap(({ root: folder, read, off, isReadOnly }) => {
      const path = paths.join(folder, name, 'SKILL.md');
      const entry = read?.(fileOf(path, text), folder);
      if (isReadOnly || off || !entry || !isSent(entry)) return [];
      // Without git, a harness searches every folder above the project, up to the disk's root.
      const isMeant =
        project.owns(path) || project.harnessesAtHome(path).length > 0 || files.isFolder(folder);
      return isMeant ? [{ path, folder, title: harness.title }] : [];
    });
  });
  if (spots.some(({ path }) => files.exists(path) || isNameTaken(project, 'skill', name, path))) {
    return { fault: t('There is a skill named `{0}` already.', name) };
  }
  const places = groupBy(spots, ({ path }) => path).map((same) => {
    const [{ path, folder }] = same;
    const titles = [...new Set(same.map(({ title }) => title))];
    const isOwn = project.owns(path);
    // The project's own first, then those that most harnesses read, then those in use.
    const rank = (isOwn ? 100 : 0) + 2 * titles.length + (files.isFolder(folder) ? 1 : 0);
    return { path, label: project.display(folder), harnesses: listOf(titles), rank };
  });
  if (places.length === 0) return { fault: t('No harness of this project lists skills.') };
  return { text, places: places.sort((a, b) => b.rank - a.rank) };
}
