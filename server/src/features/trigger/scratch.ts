// The folder in which the user's own agent is asked. It holds text alone, under names of our choice,
// so nothing of the project can run there.
import { Project, type Workspace } from '../../engine';
import * as paths from '../../files/paths';
import type { AgentProgram } from '../../model/agent-program';
import { isEntry, isSent, partsOf, type Part } from '../../model/assembly';
import type { Session } from '../../model/session';
import { stringOf } from '../../syntax/data';
import { isSkillFileName, skillDocument, type SkillDocument } from '../../syntax/skill';
import { isListed, listingIn, type ListedSkill, type Trial } from './catalog';

interface Scratch {
  readonly files: ReadonlyMap<string, string>;
  readonly project: Project;
  readonly session: Session;
  /** By the path of the project's file. */
  readonly copies: ReadonlyMap<string, string>;
}

/**
 * The same trials as the agent meets them there, beside the skills and settings of the user's home.
 * A skill of the same name in the home may take this one's place.
 */
export function inScratch(
  workspace: Workspace,
  program: AgentProgram,
  trials: readonly Trial[],
): Trial[] {
  const scratches = new Map<string, Scratch>();
  const moved = (skill: ListedSkill): Trial['skill'] => {
    const {
      harness,
      session: { key },
      entry,
      name,
    } = skill;
    const scratch = scratches.get(key) ?? scratchOf(workspace, program, skill);
    scratches.set(key, scratch);
    const path = scratch.copies.get(entry.source?.path ?? '') ?? '';
    return {
      ...listingIn(scratch.project, harness, scratch.session, path, name),
      scratch: scratch.files,
    };
  };
  const skills = new Map(
    [...new Set(trials.map(({ skill }) => skill))]
      .filter(isListed)
      .map((each): [Trial['skill'], Trial['skill']] => [each, moved(each)]),
  );
  return trials.map((trial) => ({ ...trial, skill: skills.get(trial.skill) ?? trial.skill }));
}

function scratchOf(workspace: Workspace, program: AgentProgram, skill: ListedSkill): Scratch {
  const { assembly, session, harness } = skill;
  const root = paths.child(paths.ancestors(session.root).at(-1) ?? '', 'preamble-scratch');
  const parts = partsOf(assembly);
  // As one file: an import may name any file, such as the settings.
  const instructions = parts
    .filter((part) => part.kind === 'file' && isSent(part))
    .map(({ text }) => text.text)
    .join('\n\n');
  const files = new Map([['.git/HEAD', 'ref: refs/heads/main\n']]);
  if (instructions)
    files.set(program.instructionsFile, program.inert?.(instructions) ?? instructions);

  const copies = new Map<string, string>();
  const listed = assembly.channels
    .flatMap((channel) => (channel.id === 'skills' ? channel.parts : []))
    .filter((part) => isEntry(part) && (isSent(part) || part.status === 'omitted'));
  for (const entry of listed) {
    const file = entry.source && session.files.tryRead(entry.source.path);
    if (!file) continue;
    const document = skillDocument(file);
    const name = (isSkillFileName(file.path) ? document.placeName : entry.name).replace(
      /[^\p{L}\p{N}_-]/gu,
      '-',
    );
    const placeOf = (folder: string): string => `${program.skillsFolder}/${folder}/SKILL.md`;
    const place = placeOf(files.has(placeOf(name)) ? `${name}-${files.size}` : name);
    files.set(place, frontmatterOf(program, document, entry));
    copies.set(file.path, paths.join(root, place));
  }

  const edits = [...files].map(([name, text]): [string, string] => [paths.join(root, name), text]);
  const project = new Project(workspace.after(new Map(edits)), root, [harness.id]);
  return {
    files,
    project,
    copies,
    session: project.session(harness, { options: program.options }),
  };
}

/** Where the harness does not read the description as it is written, what it does read stands in. */
function frontmatterOf(
  { listingKeys }: AgentProgram,
  document: SkillDocument,
  entry: Part,
): string {
  const written = (key: string): string | undefined => stringOf(document.field(key)?.value);
  const own = written('description');
  const isPlain = document.yamlFaults.length === 0 && !!own?.trim() && !own.includes('---');
  const fields = isPlain
    ? listingKeys.map((key) => [key, written(key)])
    : [
        ['name', written('name')],
        ['description', entry.skill?.description?.text ?? own],
      ];
  const lines = fields.flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${quoted(value)}`,
  );
  return ['---', ...lines, '---\n'].join('\n');
}

/** On one line, and without a `---` that could close the frontmatter and make the rest a body. */
function quoted(value: string): string {
  const escape = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/-(?=--)|[\x7f-\x9f\u2028\u2029\ufeff]/g, escape);
}
