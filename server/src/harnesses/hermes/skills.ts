// Where skills are looked for, and each one's entry.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { indexBy } from '../../lists';
import type { Part } from '../../model/assembly';
import { switchAt, switchedOff, type Switch } from '../../model/parts';
import { perSession, type Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { withBodyCauses } from '../kit/bodies';
import { finderFor, skillsBelow } from '../kit/discovery';
import { skillEntry, type EntryForm } from '../kit/entries';
import { skips } from '../kit/skill-causes';
import { configOf, foldersIn, wordOf } from './config';
import { profileOf } from './profiles';
import { isLater, onlyLater } from './releases';
import { brokenConditions, hiddenBy, suitsPlatform, unknownPlatforms } from './skill-conditions';
import { fieldsIn } from './skill-fields';
import { readSkill } from './skill-file';
import { resultLimitOf, viewOf } from './skill-view';

const LIMIT = { size: 60, ellipsis: '...', inCodePoints: true };
const LATER_LIMIT = { ...LIMIT, cutAt: lastWordEnd };
const NEVER_SEARCHED = new Set(
  `.git .github .hub .archive .venv venv node_modules site-packages __pycache__ .tox .nox
  .pytest_cache .mypy_cache .ruff_cache`.split(/\s+/),
);
const SKILL_MATERIAL = new Set(['references', 'templates', 'assets', 'scripts']);

/** Without the punctuation after it. One long word is cut like any text. */
function lastWordEnd(text: string, most: number): number {
  const space = text.slice(0, most + 1).search(/\s\S*$/);
  return space > 0 ? text.slice(0, space).replace(/[\s.,;:\-–—(/]+$/, '').length : most;
}

function find(files: Files, root: string): string[] {
  const skipsFolder = (name: string, parent: string): boolean =>
    NEVER_SEARCHED.has(name) ||
    (SKILL_MATERIAL.has(name) && files.isFile(paths.child(parent, 'SKILL.md')));
  return skillsBelow(files, root, { skipsFolder }).sort(paths.compareCodeUnits);
}

/** Its skills are shown as switched off, and take no name from another. */
const UNTRUSTED: Finder = { find };

/** A skill for another platform leaves its name free. */
function finderOn(platform: string): Finder {
  return finderFor(['hermes', platform], () => ({
    find,
    listedName: (file) =>
      suitsPlatform(fieldsIn(file).root, platform) ? readSkill(file).name?.text : undefined,
  }));
}

/** The path above the skill's folder; at the top level, that folder. */
export function categoryOf(root: string, path: string): string {
  const folders = paths.relativePosix(root, path).split('/').slice(0, -1);
  return (folders.length > 1 ? folders.slice(0, -1) : folders).join('/') || 'general';
}

function homeSkillsOf(session: Session): string {
  return paths.child(profileOf(session).folder, 'skills');
}

function enabledName(session: Session, file: SourceFile | undefined): string | undefined {
  return file && !offBy(session, file) ? readSkill(file).name?.text : undefined;
}

const homeSkillsByName = perSession((session) =>
  indexBy(find(session.files, homeSkillsOf(session)), (path) =>
    enabledName(session, session.files.tryRead(path)),
  ),
);

/**
 * In the recorded release, only a listed skill takes a name, and the home's clash only within a
 * category. Those of the first category that has a name hold it against the external folders.
 */
const recordedFinderOf = perSession((session): Finder => {
  const listedName = (file: SourceFile, root: string): string | undefined => {
    const name = enabledName(session, file);
    if (name === undefined || root !== homeSkillsOf(session)) return name;
    const [first = file.path] = homeSkillsByName(session).get(name) ?? [];
    const category = categoryOf(root, file.path);
    return category === categoryOf(root, first) ? name : `${category}\n${name}`;
  };
  return { find, listedName };
});

export function skillSources(session: Session): Source[] {
  const { files, cwd, home, platform } = session;
  const usual = isLater(session) ? finderOn(platform) : recordedFinderOf(session);
  const sourcesIn = (scope: string, roots: readonly string[]): Source[] => {
    const finder = scope === 'untrusted' ? UNTRUSTED : usual;
    const read = (file: SourceFile): Part => entryOf(session, file, scope);
    return roots.map((root) => ({ kind: 'skill', root, finder, read, scope }));
  };
  const own = [
    ...sourcesIn('home', [homeSkillsOf(session)]),
    ...sourcesIn('external', [
      ...(isLater(session) ? foldersIn(session, 'create_dir') : []),
      ...foldersIn(session, 'external_dirs'),
    ]),
  ];
  const project = findRoot(files, cwd);
  if (!isLater(session) || project === undefined || project === home) return own;
  const roots = ['.hermes', '.agents'].map((name) => paths.join(project, name, 'skills'));
  const trusted = foldersIn(session, 'trusted_project_dirs').map((folder) =>
    files.identity(folder),
  );
  return trusted.includes(files.identity(project))
    ? [...sourcesIn('project', roots), ...own]
    : [...own, ...sourcesIn('untrusted', roots)];
}

function entryOf(session: Session, file: SourceFile, scope: string): Part {
  const skill = skillDocument(file);
  const line: EntryForm['line'] = (name, description) => {
    const tag = scope === 'project' ? ': [project]' : description.length > 0 ? ':' : '';
    return ['- ', name, tag, description.length > 0 ? ' ' : '', description];
  };
  const limit = isLater(session) ? LATER_LIMIT : LIMIT;
  const reading = readSkill(file);
  const causes = [...(reading.causes ?? []), ...unknownPlatforms(skill)];
  const part = skillEntry(file, { ...reading, causes }, { prefix: '    ', limit, line });
  const disabled = disabledBy(session, file);
  if (disabled) return switchedOff(part, disabled);
  const hidden =
    scope === 'untrusted'
      ? {
          reason: msg(
            "A project's skills are listed only if `skills.trusted_project_dirs` names it.",
          ),
        }
      : hiddenBy(skill, session);
  // Trust and conditions differ from one machine to the next, so the skill's faults still count.
  if (hidden) return { ...switchedOff(part, hidden), causes: part.causes };
  const [broken] = brokenConditions(skill);
  // Only the home's skills are read without a guard.
  if (broken)
    return {
      ...part,
      status: 'dropped',
      causes: [scope === 'home' ? broken : { ...broken, ...skips() }],
    };
  // Escapes at most double the usual text.
  const mayBeCut = file.text.length * 2 > resultLimitOf(session);
  const listed =
    scope === 'project' && part.status === 'loaded' ? { ...part, reason: onlyLater() } : part;
  return mayBeCut ? withBodyCauses(listed, () => viewOf(session, part, file).causes) : listed;
}

function disabledBy(session: Session, file: SourceFile): Switch | undefined {
  const names = [readSkill(file).name?.text, skillDocument(file).placeName];
  const item = configOf(session)
    .items('skills', 'disabled')
    .find((each) => wordOf(each) !== '' && names.includes(wordOf(each)));
  return switchAt(item?.link, msg('`{0}` switches it off.', 'skills.disabled'));
}

function offBy(session: Session, file: SourceFile): Switch | undefined {
  return disabledBy(session, file) ?? hiddenBy(skillDocument(file), session);
}
