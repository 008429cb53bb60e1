import { MappedText } from '../../model/mapped-text';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { skillDocument } from '../../syntax/skill';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogLayout, CatalogSpec } from '../../model/source';
import { compareCodePoints } from '../kit/code-points';
import { skillAnchor } from '../kit/skill-causes';
import { Config } from './config';
import { textOf } from './read-text';
import { hiddenBy } from './skill-conditions';
import { fieldsIn } from './skill-fields';
import { descriptionOf, ELLIPSIS, readSkill } from './skill-file';
import { rootsOf, type Root } from './skill-roots';

export function catalog(session: Session): CatalogSpec {
  const config = new Config(session);
  const roots = rootsOf(session, config);
  return {
    roots,
    clash: 'first-wins',
    entry: (file, root) => switched(session, config, file, root, entryOf(file, root)),
    layOut: (entries) => layOut(session, roots, entries),
  };
}

function entryOf(file: SourceFile, { rank }: Root): Part {
  const { name, description, lost, causes } = readSkill(file);
  const tag = rank === 'project' ? ': [project]' : description.length > 0 ? ':' : '';
  const text = MappedText.join(['- ', name, tag, description.length > 0 ? ' ' : '', description]);
  return {
    kind: 'skill',
    name: name.text,
    status: lost ? 'truncated' : 'loaded',
    prefix: '    ',
    text,
    source: skillAnchor(skillDocument(file)),
    cut: lost && { at: text.length - ELLIPSIS.length, text: lost },
    causes,
    skill: { description, body: () => textOf(file) },
  };
}

function switched(
  session: Session,
  config: Config,
  file: SourceFile,
  { rank }: Root,
  part: Part,
): Part {
  const skill = skillDocument(file);
  const off = { ...part, status: 'disabled', cut: undefined } as const;
  const disabled = config
    .strings('skills', 'disabled')
    .find(({ value }) => value === part.name || value === skill.placeName);
  if (disabled) {
    return {
      ...off,
      reason: t('`{0}` switches it off.', 'skills.disabled'),
      decidedBy: disabled.link,
      causes: [],
    };
  }
  // Trust and conditions differ from one machine to the next, so the skill's faults still count.
  if (rank === 'untrusted') {
    return {
      ...off,
      reason: t("A project's skills are listed only if `skills.trusted_project_dirs` names it."),
    };
  }
  const hidden = hiddenBy(fieldsIn(file).root, session);
  if (!hidden) return part;
  const key = skill.field(hidden.field)?.key;
  return {
    ...off,
    reason: hidden.reason,
    decidedBy: key && { at: file.at(key), label: `\`${hidden.field}\`` },
  };
}

function layOut(session: Session, roots: readonly Root[], entries: readonly Part[]): CatalogLayout {
  const rootOf = (path = ''): Root | undefined =>
    roots.find((root) => paths.isWithin(root.path, path));
  const sorted = entries
    .map((part) => ({ part, category: categoryOf(rootOf(part.source?.path), part) }))
    .sort(
      (a, b) =>
        compareCodePoints(a.category, b.category) || compareCodePoints(a.part.name, b.part.name),
    );
  const headed = new Set<string>();
  const list = sorted.flatMap(({ part, category }) => {
    if (!isSent(part) || headed.has(category)) return part;
    headed.add(category);
    return [heading(session, roots, category), part];
  });
  const ambiguous = entries
    .filter(({ status }) => status === 'overridden')
    .filter(
      ({ source, overriddenBy }) =>
        rootOf(source?.path)?.rank === rootOf(overriddenBy?.at.path)?.rank,
    )
    .map(({ name }) =>
      t(
        'Two skills of one rank are named `{0}`. The latest Hermes loads neither by that name.',
        name,
      ),
    );
  const preface = [vendorPart('skills preface'), framingPart('skills tag', '\n<available_skills>')];
  return {
    channel: {
      id: 'skills',
      open: '## Skills\n',
      parts: [...(headed.size > 0 ? preface : []), ...list],
      separator: '\n',
      close: '\n</available_skills>',
    },
    assumptions: [
      ...(entries.length > 0
        ? [t('Every tool is assumed to be available, and Hermes to run outside a container.')]
        : []),
      ...new Set(ambiguous),
    ],
  };
}

/** The path above the skill's folder; at the top level, that folder. */
function categoryOf(root: Root | undefined, { source }: Part): string {
  const folders =
    root && source ? paths.relativePosix(root.path, source.path).split('/').slice(0, -1) : [];
  return (folders.length > 1 ? folders.slice(0, -1) : folders).join('/') || 'general';
}

/** Outside the project, a DESCRIPTION.md in the category's folder says what it holds. */
function heading({ files }: Session, roots: readonly Root[], category: string): Part {
  const file = roots
    .filter(({ rank }) => rank === 'home' || rank === 'external')
    .map(({ path }) => files.tryRead(paths.join(path, category, 'DESCRIPTION.md')))
    .find(Boolean);
  const about = file ? descriptionOf(skillDocument(file)).text : '';
  return framingPart('category', about ? `  ${category}: ${about}` : `  ${category}:`);
}
