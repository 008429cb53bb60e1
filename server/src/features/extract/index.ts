// Moves a section of an instruction file to where it is sent only when it is needed.
import { assemblyOf, ownerOf, Project, recordOf, withoutHome, Workspace } from '../../engine';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { BOM, type SourceFile } from '../../files/source-file';
import { excerpt, listOf, t } from '../../i18n';
import { groupBy, sum } from '../../lists';
import { isSent, partsOf } from '../../model/assembly';
import type { Fix, TextEdit } from '../../model/cause';
import { applyEdits } from '../../model/edits';
import type { Harness } from '../../model/harness';
import { touches } from '../editing/subject';
import { editsBetween } from '../shared/line-edits';
import { countTokens } from '../shared/tokens';
import { planUnify, type Plan, type Unsolved } from '../unify';
import { Draft } from '../unify/draft';
import { rewriting } from '../unify/members';
import { destinationsOf, plainTitleOf, type Destination } from './destinations';
import { cutOut, holds, sectionsOf, type Section } from './sections';

const LARGEST_SECTIONS = 3;
/** What a move may leave unsolved, if its title says so. */
const CAVEATS: Partial<Record<Unsolved['code'], (titles: string) => string>> = {
  pointer: (titles) => t('{0} will get only a pointer', titles),
  'start-only': (titles) => t('{0} will get it only when started there', titles),
  twice: (titles) => t('{0} will find it in two places', titles),
};

/** For the heading at this offset. */
export function movesAt(project: Project, file: SourceFile, offset: number): readonly Fix[] {
  const section = sectionsOf(file).find(({ heading }) => touches(heading, offset));
  return section ? movesOf(project, file.path, section.start, false) : [];
}

/** As advice, so only those after which each harness still gets the text. */
export function movesOfLargest(project: Project, path: string): Fix[] {
  const file = project.files.tryRead(path);
  const all = file ? sectionsOf(file) : [];
  return all
    .filter((section) => !all.some((other) => other !== section && holds(other, section.start)))
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .slice(0, LARGEST_SECTIONS)
    .flatMap(({ start }) => movesOf(project, path, start, true));
}

const movesOf = query(
  (asked: Project, path: string, start: number, isAdvice: boolean): readonly Fix[] => {
    const { form, fates } = recordOf(asked, path);
    const gets = ({ id }: Harness): boolean =>
      fates.some(
        ({ harness, part }) => harness.id === id && (isSent(part) || part.status === 'omitted'),
      );
    const own = asked.ownHarnesses.filter(gets);
    const harnesses = (own.length > 0 ? own : asked.harnesses.filter(gets)).map(({ id }) => id);
    if (form !== 'whole' || harnesses.length === 0) return [];
    const { files, settings } = withoutHome(asked).workspace;
    const project = new Project(
      new Workspace(files, { ...settings, harnesses }),
      files.realPath(asked.root),
    );
    const file = files.tryRead(files.realPath(path));
    const section = file && sectionsOf(file).find((each) => each.start === start);
    // The text of a private file must not go into a shared one.
    if (!file?.isUtf8 || !section || !new Draft(project).isShared(file.path)) return [];
    const base = ownerOf(project.root, paths.dirname(file.path));
    const asAsked = (edit: TextEdit): TextEdit => ({
      ...edit,
      path:
        edit.path === file.path
          ? path
          : paths.resolve(asked.root, paths.relative(project.root, edit.path)),
    });
    return destinationsOf(project, file, section, base, isAdvice)
      .flatMap((destination) => moveTo(project, file, section, destination, base, isAdvice) ?? [])
      .map((move) => ({ ...move, edits: move.edits.map(asAsked) }));
  },
);

/** `unify` gives the new file to the harnesses that do not read its place. */
function moveTo(
  project: Project,
  file: SourceFile,
  section: Section,
  { path, label, fill }: Destination,
  base: string,
  isAdvice: boolean,
): Fix | undefined {
  const { files, harnesses } = project;
  const origin = new Draft(project);
  const present = files.tryRead(path);
  const isAddedTo = present?.isUtf8 && origin.isShared(path) && fill('').startsWith(present.text);
  if (!isAddedTo && !origin.isFree(path)) return undefined;
  const { text, edits } = cutOut(project, file, section, path);
  const draft = origin.with([
    ...groupBy(edits, (edit) => edit.path).flatMap((same) => {
      const edited = files.tryRead(origin.entryOf(same[0].path));
      return edited ? [rewriting(edited, applyEdits(edited.text, same))] : [];
    }),
    [origin.entryOf(path), (present?.hasBom ? BOM : '') + fill(text)],
  ]);
  const plan = planUnify(draft.project, { mayLink: false, only: path });
  const { after, unsolved } = plan;
  const touched = [...new Set([...draft.edits.keys(), ...plan.changes.map((each) => each.path)])];
  const isHarmful =
    unsolved.some(({ code }) => !CAVEATS[code] || (isAdvice && code !== 'twice')) ||
    touched.some((each) =>
      files.exists(each) ? !after.files.exists(each) : recordOf(after, each).losses.length > 0,
    );
  const saved = harnesses.map((harness) => ({
    title: harness.title,
    tokens: tokensOf(project, harness, base) - tokensOf(after, harness, base),
  }));
  if (
    isHarmful ||
    saved.some(({ tokens }) => tokens < 0) ||
    saved.every(({ tokens }) => tokens === 0)
  )
    return undefined;
  const title = t(
    'Move “{0}” into {1} (tokens saved in each request: {2})',
    excerpt(plainTitleOf(section.heading)),
    label,
    listOf(saved.map((each) => t('{0} {1}', each.title, each.tokens))),
  );
  return {
    title: [title, ...caveatsOf(plan)].join(t('; ')),
    safe: false,
    edits: touched.flatMap((each) =>
      editsBetween(each, files.tryRead(each)?.text ?? '', after.files.tryRead(each)?.text ?? ''),
    ),
  };
}

function caveatsOf({ unsolved, after }: Plan): string[] {
  return groupBy(unsolved, ({ code }) => code).map((same) => {
    const ids = same.flatMap(({ harnesses }) => harnesses);
    const titles = listOf(
      after.harnesses.filter(({ id }) => ids.includes(id)).map(({ title }) => title),
    );
    return CAVEATS[same[0].code]?.(titles) ?? '';
  });
}

/** Text that a budget cuts counts too, or a file over it would seem to save nothing. */
function tokensOf(project: Project, harness: Harness, cwd: string): number {
  const parts = partsOf(assemblyOf(harness, project.session(harness, { cwd }))).filter(
    (part) => part.text.spans.length > 0 && (isSent(part) || part.status === 'omitted'),
  );
  return sum(parts.map(({ text, cut }) => countTokens(text.text + (cut?.text.text ?? ''))));
}
