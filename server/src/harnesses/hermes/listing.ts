// The whole list: by category, each under its heading.
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import type { Session } from '../../model/session';
import type { CatalogLayout, Found } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { compareCodePoints } from '../kit/code-points';
import { skillsChannel } from '../kit/entries';
import { isLater } from './releases';
import { descriptionOf } from './skill-file';
import { categoryOf, skillSources } from './skills';

export function layOut(session: Session, entries: readonly Found[]): CatalogLayout {
  const sorted = entries
    .map((entry) => ({ part: entry.part, category: categoryOf(entry.source.root, entry.path) }))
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
        isLater(session) &&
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
      isLater(session) ? '## Skills\n' : '## Skills (mandatory)\n',
      '\n</available_skills>',
    ),
    refusals: entries
      .filter(({ part, source }) => source.scope === 'home' && part.status === 'dropped')
      .flatMap(({ part }) => part.causes?.filter(({ code }) => code === 'field') ?? [])
      .map(({ at, reason }) => ({ at, message: reason })),
    assumptions: entries.length > 0 ? [tools, ...new Set(ambiguous)] : [],
  };
}

/** Outside the project, a DESCRIPTION.md in the category's folder says what it holds. */
function heading(session: Session, category: string): Part {
  const about = skillSources(session)
    .filter(({ scope }) => scope === 'home' || scope === 'external')
    .flatMap(
      ({ root }) => session.files.tryRead(paths.join(root, category, 'DESCRIPTION.md')) ?? [],
    )
    .map((file) => descriptionOf(skillDocument(file)).text)
    .find(Boolean);
  return framingPart('category', about ? `  ${category}: ${about}` : `  ${category}:`);
}
