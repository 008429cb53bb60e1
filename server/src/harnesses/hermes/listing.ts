// The whole list: by category, each under its heading.
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import type { Session } from '../../model/session';
import type { CatalogLayout, Found } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { compareCodePoints } from '../kit/code-points';
import { skillsChannel } from '../kit/entries';
import { descriptionOf } from './skill-file';
import { skillSources } from './skills';

export function layOut(session: Session, entries: readonly Found[]): CatalogLayout {
  const sorted = entries
    .map((entry) => ({ part: entry.part, category: categoryOf(entry) }))
    .sort(
      (a, b) =>
        compareCodePoints(a.category, b.category) || compareCodePoints(a.part.name, b.part.name),
    );
  const headed = new Set<string>();
  const list = sorted.flatMap(({ part, category }) => {
    if (!isSent(part) || headed.has(category)) return part;
    headed.add(category);
    return [heading(session, category), part];
  });
  const scopes = new Map(entries.map(({ path, source }) => [path, source.scope]));
  const ambiguous = entries
    .filter(
      ({ part, source }) =>
        part.status === 'overridden' &&
        source.scope === scopes.get(part.overriddenBy?.at.path ?? ''),
    )
    .map(({ part }) =>
      t(
        'Two skills of one rank are named `{0}`. The latest Hermes loads neither by that name.',
        part.name,
      ),
    );
  const preface = [vendorPart('skills preface'), framingPart('skills tag', '\n<available_skills>')];
  const tools = t('Every tool is assumed to be available, and Hermes to run outside a container.');
  return {
    channel: skillsChannel(
      [...(headed.size > 0 ? preface : []), ...list],
      '## Skills\n',
      '\n</available_skills>',
    ),
    assumptions: entries.length > 0 ? [tools, ...new Set(ambiguous)] : [],
  };
}

/** The path above the skill's folder; at the top level, that folder. */
function categoryOf({ source, path }: Found): string {
  const folders = paths.relativePosix(source.root, path).split('/').slice(0, -1);
  return (folders.length > 1 ? folders.slice(0, -1) : folders).join('/') || 'general';
}

/** Outside the project, a DESCRIPTION.md in the category's folder says what it holds. */
function heading(session: Session, category: string): Part {
  const file = skillSources(session)
    .filter(({ scope }) => scope === 'home' || scope === 'external')
    .map(({ root }) => session.files.tryRead(paths.join(root, category, 'DESCRIPTION.md')))
    .find(Boolean);
  const about = file ? descriptionOf(skillDocument(file)).text : '';
  return framingPart('category', about ? `  ${category}: ${about}` : `  ${category}:`);
}
