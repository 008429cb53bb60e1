// The files whose text reaches some of the project's harnesses and not the others.
import { sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { perFile, type SourceFile } from '../../files/source-file';
import { groupBy, sum } from '../../lists';
import { originsOf, partsOf, type Part, type Status } from '../../model/assembly';
import { generatedCopyIn } from '../../model/generated-copy';
import type { Harness } from '../../model/harness';
import type { PartialReach } from '../../model/lookups';
import type { Session } from '../../model/session';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import { isInstructionName } from '../project/patterns';
import type { Project } from '../project/project';
import { baseAssemblyOf, catalogOf, sourcesOf } from '../runs/assemble';
import { ownFolderOf, verdictOf } from './absence';
import { ownFilesOf } from './project-files';
import { recordOf } from './record';

const DELIVERED: readonly Status[] = ['loaded', 'truncated', 'on-demand', 'duplicate'];
/** Names that say that a file is one person's, or one harness's. */
const PRIVATE_NAME = /\.(?:local|override)\.md$/i;
/** A harness that has this share of a file's text has a copy of it. */
const COPY_SHARE = 0.6;
/** A file this short that names another only sends the reader there. */
const POINTER_LENGTH = 300;

/** By the identity of the first file of each finding. */
export const partialReachOf = query((project: Project): Readonly<Record<string, PartialReach>> => {
  const all = (project.ownHarnesses.length > 1 ? ownFilesOf(project) : []).flatMap(
    (path) => reachOf(project, path) ?? [],
  );
  const groups = groupBy(all, ({ folder, files, misses, isPointedTo }) =>
    JSON.stringify([folder ?? files, misses, isPointedTo]),
  );
  return Object.fromEntries(
    groups.map((same) => [
      project.files.identity(same[0].files[0]),
      { ...same[0], files: [same[0].files[0], ...same.slice(1).map(({ files }) => files[0])] },
    ]),
  );
}, sameJson);

const reachOf = query((project: Project, path: string): PartialReach | undefined => {
  const { files, ownHarnesses } = project;
  const { kind, fates } = recordOf(project, path);
  const file = files.tryRead(path);
  if (!file || (kind !== 'instructions' && kind !== 'rule' && kind !== 'skill')) return undefined;
  const delivered = fates.filter(
    ({ harness, part }) => ownHarnesses.some((each) => each === harness) && isShareable(part),
  );
  const [first] = delivered;
  // An import is a part of the file that holds it, and is judged there.
  const isImport =
    kind === 'instructions' &&
    !isInstructionName(paths.basename(path)) &&
    delivered.every(({ part, isInlined }) => isInlined ?? part.decidedBy);
  // So is a generated copy, at its source.
  const isCopy = generatedCopyIn(files, project.root, file)?.isOrphan === false;
  const isPublished = fates.some(({ part }) => part.kind === 'file' && part.mount);
  if (!first || isImport || isCopy || isPublished || PRIVATE_NAME.test(path)) return undefined;

  const cwd = ownFolderOf(project, path);
  const gets = (harness: Harness): boolean => delivered.some((fate) => fate.harness === harness);
  const names = delivered.flatMap(({ part }) => namesOf(path, part));
  // Any other way to lose the file has a finding of its own.
  const missing = ownHarnesses
    .filter((harness) => !gets(harness))
    .map((harness) => ({ harness, session: project.session(harness, { cwd }) }))
    .filter(({ harness, session }) =>
      kind === 'skill'
        ? !names.some((name) => skillNamesIn(harness, session).has(name))
        : !hasTextOf(file, instructionsIn(harness, session)),
    )
    .filter(
      ({ harness, session }) => verdictOf(project, harness, session, path).status === 'unseen',
    );
  if (missing.length === 0) return undefined;
  const relative = paths.relativePosix(cwd, path);
  return {
    files: [path],
    folder: sourcesOf(first.harness, first.session).find(
      (source) =>
        source.kind === kind && kind !== 'instructions' && paths.isWithin(source.root, path),
    )?.root,
    reaches: ownHarnesses.filter(gets).map(({ id }) => id),
    misses: missing.map(({ harness }) => harness.id),
    // A name such as AGENTS.md is often mentioned in passing.
    isPointedTo:
      !isInstructionName(relative) &&
      missing.every(({ harness, session }) =>
        instructionsIn(harness, session).files.some(({ text }) => text.includes(relative)),
      ),
  };
}, sameJson);

function isShareable({ status, kind, mount, isPersona }: Part): boolean {
  return (
    DELIVERED.includes(status) && (kind === 'file' || kind === 'skill') && !mount && !isPersona
  );
}

/** Some harnesses name a skill by its folder, and some by its `name`. */
function namesOf(path: string, { name }: Part): string[] {
  return isSkillFileName(path) ? [name, paths.basename(paths.dirname(path))] : [name];
}

const skillNamesIn = query(
  (harness: Harness, session: Session): ReadonlySet<string> =>
    new Set(
      catalogOf(harness, session)
        ?.entries()
        .flatMap(({ path, part }) => namesOf(path, part)),
    ),
);

interface Instructions {
  readonly files: readonly SourceFile[];
  readonly lines: ReadonlySet<string>;
}

/** The instruction files and rules that a run gets, at the start or on demand. */
const instructionsIn = query((harness: Harness, session: Session): Instructions => {
  const held = partsOf(baseAssemblyOf(harness, session))
    .filter(({ kind, status }) => kind === 'file' && DELIVERED.includes(status))
    .flatMap(originsOf);
  const files = [...new Set(held)].flatMap((path) => session.files.tryRead(path) ?? []);
  return { files, lines: new Set(files.flatMap(linesOf)) };
});

/** The lines that instruct: no frontmatter, comment or heading, and no import of instructions. */
const linesOf = perFile((file): string[] =>
  file.text
    .slice(skillDocument(file).frontmatter?.bodyStart)
    .split('<!--')
    .map((piece, index) => (index === 0 ? piece : piece.slice(piece.indexOf('-->') + 3)))
    .join('')
    .split('\n')
    .map((line) => line.trim().replace(/\s+/g, ' '))
    .filter((line) => /\p{L}/u.test(line) && !/^#+ /.test(line) && !importedName(line)),
);

function importedName(word: string): string | undefined {
  const name = /^@\S+$/.test(word) ? word.slice(1).split('/').at(-1) : undefined;
  return name && isInstructionName(name) ? name : undefined;
}

/** Whether the run has a copy of the file, or the file to which this one only adds or points. */
function hasTextOf(file: SourceFile, known: Instructions): boolean {
  const lengthOf = (lines: readonly string[]): number => sum(lines.map(({ length }) => length));
  const own = linesOf(file);
  if (lengthOf(own.filter((line) => known.lines.has(line))) >= COPY_SHARE * lengthOf(own))
    return true;
  if (!isInstructionName(paths.basename(file.path))) return false;
  const imported = file.text.split(/\s+/).map(importedName);
  return known.files
    .map(({ path }) => paths.basename(path))
    .some(
      (name) =>
        imported.includes(name) || (lengthOf(own) < POINTER_LENGTH && file.text.includes(name)),
    );
}
