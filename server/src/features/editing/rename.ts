import { allCatalogRunsOf, isNameTaken, recordOf, type Project } from '../../engine';
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import type { Fix, TextEdit } from '../../model/cause';
import { isValidName, LONGEST_NAME } from '../../rules/shared/skill';
import { isVariableName } from '../../syntax/prompt';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import { asValue } from '../../syntax/yaml-write';
import { byCertainty, type Edits } from './follow';
import type { Move } from './move';
import { declarationOf, mentionsOfFile, namedAt } from './names';
import { touches, type Subject } from './subject';
import { occurrencesOf, symbolAt, templatesSharing, type Occurrence } from './symbols';

const ENDING = /(?:\.(?:agent|prompt))?\.\w+$/;

export interface Refused {
  readonly refusal: string;
}

export interface Renamable {
  readonly name: string;
  readonly at: Location;
  to(name: string): (Edits & Pick<Fix, 'move'>) | Refused;
}

export function renamableAt(subject: Subject, offset: number): Renamable | Refused | undefined {
  const symbol = symbolAt(subject, offset);
  if (!symbol) return renamableSkill(subject, offset) ?? renamableMention(subject, offset);
  const { kind, name, at } = symbol;
  if (kind === 'tool') return undefined;
  const templates = templatesSharing(subject, symbol);
  const occurrences = occurrencesOf(templates, kind, name);
  const isVariable = (word: string): boolean =>
    kind === 'variable' && templates.some(({ variables }) => variables.isKnown(word));
  if (isVariable(name) && !occurrences.some(({ isDeclaration }) => isDeclaration)) {
    return { refusal: t('`{0}` is built in, and cannot be renamed.', name) };
  }
  return {
    name,
    at,
    to(next) {
      if (next === name) return { edits: [] };
      const fault = faultInName(symbol, next);
      if (fault) return { refusal: fault };
      if (isVariable(next) || occurrencesOf(templates, kind, next).length > 0) {
        return { refusal: t('`{0}` is already in use in this prompt.', excerpt(next)) };
      }
      return { edits: occurrences.map((each) => editOf(subject, each, next)) };
    },
  };
}

function faultInName({ kind }: Occurrence, name: string): string | undefined {
  if (kind === 'variable') {
    if (isVariableName(name)) return undefined;
    return t('Start the name with a letter or `_`, then use letters, digits, `_`, `-` or `.`.');
  }
  // It must stand unquoted both in a marker and in YAML.
  const isPlain = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_./:-]*$/u.test(name) && !/:$|^null$/i.test(name);
  return isPlain ? undefined : t('Use one word of letters, digits, `_`, `-`, `.` or `/`.');
}

/** A section that is named after its file gets a marker. */
function editOf({ project }: Subject, { at }: Occurrence, name: string): TextEdit {
  if (at.end > at.start) return { ...at, text: name };
  return { ...at, text: `<!-- section: ${name} -->${project.files.tryRead(at.path)?.eol ?? '\n'}` };
}

/** A file without a `name`, as most commands are, goes by its own. */
function renamableMention(subject: Subject, offset: number): Renamable | undefined {
  const { project } = subject;
  const { at, files: [file, ...others] = [] } = namedAt(subject, offset) ?? {};
  if (!at || !file || others.length > 0) return undefined;
  const name = subject.file.text.slice(at.start, at.end).replace(/.*:/, '');
  const byPlace: Renamable['to'] = (next) => {
    const move = moveOf({ project, file }, next);
    if (!isValidName(next) || (move && project.files.exists(move.to)))
      return { refusal: t('`{0}` cannot be its name.', excerpt(next)) };
    return { ...mentionEdits({ project, file }, next), move };
  };
  const declared = renamableSkill({ project, file }, declarationOf(file).start);
  const own = { ...at, start: at.end - name.length };
  return {
    name,
    at: own,
    to(next) {
      const change = (declared?.to ?? byPlace)(next);
      if ('refusal' in change) return change;
      // The mention at the cursor is certain, since the user chose it.
      const { files } = project;
      const isOther = ({ path, start }: TextEdit): boolean =>
        start !== own.start || files.identity(path) !== files.identity(own.path);
      const edits = [...change.edits.filter(isOther), { ...own, text: next }];
      return { ...change, edits, uncertain: change.uncertain?.filter(isOther) };
    },
  };
}

function mentionEdits({ project, file }: Subject, text: string): Edits {
  const mentions = mentionsOfFile(project, file.path).filter(
    ({ path, start, end }) => project.files.tryRead(path)?.text.slice(start, end) !== text,
  );
  return byCertainty(mentions.map((at) => ({ ...at, text })));
}

/** A skill or command that goes by the name of its folder or file is renamed with that. */
export function editsRenaming(project: Project, { from, to }: Move): Edits {
  const { files } = project;
  const isFolder = files.isFolder(from);
  const file = files.tryRead(isFolder ? paths.child(from, 'SKILL.md') : from);
  const [old, next = ''] = [from, to].map((path) =>
    isFolder ? paths.basename(path) : paths.basename(path).replace(ENDING, ''),
  );
  const { form, kind } = file ? recordOf(project, file.path) : {};
  if (!file || form !== 'listed' || old === next || !isValidName(next)) return { edits: [] };
  if (!isFolder && isSkillFileName(from)) return { edits: [] };
  const subject = { project, file };
  const declared = renamableSkill(subject, declarationOf(file).start);
  if (!declared) return mentionEdits(subject, next);
  // A subagent goes by its `name` alone.
  if (declared.name !== old || kind === 'subagent') return { edits: [] };
  const change = declared.to(next);
  return 'refusal' in change ? { edits: [] } : change;
}

function renamableSkill(subject: Subject, offset: number): Renamable | undefined {
  const { project, file } = subject;
  if (recordOf(project, file.path).form !== 'listed') return undefined;
  const field = skillDocument(file).field('name');
  const value = field?.value;
  if (value?.kind !== 'scalar' || value.typed === '' || !touches(value, offset)) return undefined;
  const start = file.text.lastIndexOf(value.typed, value.end - value.typed.length);
  const isVerbatim = start >= value.start;
  const at = file.at(isVerbatim ? { start, end: start + value.typed.length } : value);
  return {
    name: value.typed,
    at,
    to(name) {
      if (!isValidName(name)) {
        const refusal = t(
          'The name is kebab-case, like `tide-chart`, and has at most {0} characters.',
          LONGEST_NAME,
        );
        return { refusal };
      }
      const move = moveOf(subject, name);
      const { files } = project;
      const isInTheWay = move && (files.exists(move.to) || files.isLink(move.to));
      if (isInTheWay && files.key(move.to) !== files.key(move.from)) {
        return { refusal: t('{0} already exists.', project.display(move.to)) };
      }
      const kind = recordOf(project, file.path).kind ?? 'skill';
      if (name !== value.typed && isNameTaken(project, kind, name, file.path)) {
        const isSubagent = kind === 'subagent';
        return {
          refusal: isSubagent
            ? t('There is a subagent named `{0}` already.', name)
            : t('There is a skill named `{0}` already.', name),
        };
      }
      const { edits, uncertain } = mentionEdits(subject, name);
      return {
        edits: [{ ...at, text: value.style === 'plain' ? asValue(name) : name }, ...edits],
        uncertain,
        move,
      };
    },
  };
}

/** Nothing where the folder is more than this skill's: the project itself, or a root of skills. */
function moveOf({ project, file }: Subject, name: string): Fix['move'] {
  const hasFolder = isSkillFileName(file.path);
  const from = hasFolder ? paths.dirname(file.path) : file.path;
  const ending = ENDING.exec(from)?.[0] ?? '';
  const to = paths.child(paths.dirname(from), hasFolder ? name : name + ending);
  const fixed = [
    project.root,
    ...project.workspace.settings.folders,
    ...allCatalogRunsOf(project).flatMap(({ catalog }) =>
      // A manifest that names this very one follows the move.
      catalog.sources.map(({ root, mount }) => (root === from && mount?.plugin?.folder) || root),
    ),
  ];
  return to === from || fixed.some((path) => paths.isWithin(from, path)) ? undefined : { from, to };
}
