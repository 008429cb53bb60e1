// Where a section could go so that it is sent only when it is needed.
import { isNameTaken, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { fileOf, type SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import { markdownOf } from '../../syntax/markdown';
import { mentionsOf } from '../../syntax/mentions';
import { asValue } from '../../syntax/yaml-write';
import { instructionNames, placesOf } from '../unify/places';
import { importsIn } from '../unify/references';
import { scopeFieldsOf, withScope } from '../unify/rule-text';
import { holds, type Section } from './sections';

export interface Destination {
  readonly path: string;
  /** Completes "Move … into". */
  readonly label: string;
  /** The whole file, given the section's text. */
  fill(text: string): string;
}

const GLOB = /^`([\w./*-]*\*(?:\*|[\w.-]*\.[\w{},]+))`$/;
const MOST_TOPICS = 5;

export function plainTitleOf({ title }: { title: string }): string {
  return title.replace(/\]\([^)]*\)|[`*[\]]/g, '').trim();
}

/** `base` is the folder for which the file speaks. Advice does not guess a folder from the text. */
export function destinationsOf(
  project: Project,
  file: SourceFile,
  section: Section,
  base: string,
  isAdvice: boolean,
): Destination[] {
  const folder =
    folderInHeading(project, section, base) ??
    (isAdvice ? undefined : folderInText(project, file, section, base));
  const name = nameOf(project, section, base);
  // Only an instruction file is sure to expand an import.
  const hasImport = importsIn(file).some(
    ({ start, path }) => holds(section, start) && project.files.isFile(path),
  );
  const others = hasImport
    ? []
    : [
        skillFor(project, file, section, base, name),
        ruleFor(project, file, section, base, name, folder),
      ];
  return [...others, folder && nestedIn(project, file, folder)].flatMap((each) => each || []);
}

function skillFor(
  { harnesses, root }: Project,
  { eol }: SourceFile,
  { heading, inner }: Section,
  base: string,
  name: string,
): Destination | undefined {
  const [place] = placesOf(harnesses, 'skill');
  const topics = [heading, ...inner].slice(0, MOST_TOPICS).map(plainTitleOf);
  // Few harnesses look for skills below the root.
  const within = base === root ? '' : `${paths.relativePosix(root, base)}/`;
  const description = /\p{Script=Han}/u.test(heading.title)
    ? `当任务涉及${within && ` ${within} 中的`}${topics.join('、')}时使用。`
    : `Use when the task concerns ${topics.join(', ')}${within && ` in ${within}`}.`;
  const header = ['---', `name: ${asValue(name)}`, `description: ${asValue(description)}`, '---'];
  return (
    place && {
      path: paths.join(root, place.folder, name, 'SKILL.md'),
      label: t('a skill'),
      fill: (text) => [...header, '', text].join(eol),
    }
  );
}

function ruleFor(
  { harnesses, root }: Project,
  file: SourceFile,
  section: Section,
  base: string,
  name: string,
  folder: string | undefined,
): Destination | undefined {
  const [place] = placesOf(harnesses, 'rule');
  // Further down, a glob is a detail of the section and not its subject.
  const [opening = ''] = /.*\s*.*/.exec(file.text.slice(section.start, section.end)) ?? [];
  const written = markdownOf(file)
    .code.filter(({ start }) => holds({ ...section, end: section.start + opening.length }, start))
    .flatMap(({ start, end }) => GLOB.exec(file.text.slice(start, end))?.[1] ?? [])
    .map((glob) => paths.join(base, glob.includes('/') ? glob : `**/${glob}`));
  const globs = [...new Set(folder ? [paths.child(folder, '**')] : written)].map((glob) =>
    paths.relativePosix(root, glob),
  );
  if (!place || globs.length === 0) return undefined;
  const path = paths.join(root, place.folder, name + place.ending);
  return {
    path,
    label: t('a rule for `{0}`', globs.join(', ')),
    fill: (text) => withScope(fileOf(path, text), scopeFieldsOf(place.owner), globs),
  };
}

function nestedIn(project: Project, file: SourceFile, folder: string): Destination {
  const names = instructionNames(project.harnesses).filter((name) => !name.includes('/'));
  const own = paths.basename(file.path);
  const path = paths.child(folder, names.includes(own) ? own : (names[0] ?? own));
  const present = project.files.tryRead(path);
  return {
    path,
    label: `\`${project.display(path)}\``,
    fill: (text) =>
      present
        ? present.text +
          present.eol.repeat(present.text.endsWith('\n') ? 1 : 2) +
          text.replace(/\r?\n/g, present.eol)
        : text,
  };
}

function foldersBelow({ inventory }: Project, base: string): string[] {
  return inventory.folders.filter(
    (folder) =>
      paths.isWithin(base, folder) && /^(?!\.|.*\/\.)./.test(paths.relativePosix(base, folder)),
  );
}

function folderInHeading(project: Project, { heading }: Section, base: string): string | undefined {
  const words = plainTitleOf(heading)
    .toLowerCase()
    .split(/[^\p{L}\p{N}_./-]+/u)
    .map((word) => word.replace(/\/$/, ''));
  return foldersBelow(project, base).find((folder) =>
    words.includes(paths.relativePosix(base, folder).toLowerCase()),
  );
}

/** The outermost that holds all the files that the section names. */
function folderInText(
  project: Project,
  file: SourceFile,
  section: Section,
  base: string,
): string | undefined {
  const mentioned = mentionsOf(file, 'quotedPath')
    .filter(({ start }) => holds(section, start))
    .map(({ target }) => paths.resolve(base, target))
    .filter((path) => project.files.exists(path));
  if (mentioned.length === 0) return undefined;
  return foldersBelow(project, base)
    .filter((folder) => mentioned.every((path) => paths.isWithin(folder, path)))
    .sort((a, b) => a.length - b.length)[0];
}

/** A skill's name takes only a-z and digits, which a Chinese heading may not have. */
function nameOf(project: Project, { heading }: Section, base: string): string {
  const words = plainTitleOf(heading)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[a-z][a-z\d]{0,14}/g);
  const stem = words?.slice(0, 4).join('-') ?? 'guide';
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    if (!isNameTaken(project, 'skill', name, paths.child(base, name))) return name;
  }
}
