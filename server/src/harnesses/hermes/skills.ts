// Where skills are looked for, and each one's entry.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { switchAt, switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { finderFor, skillsBelow } from '../kit/discovery';
import { skillEntry, type EntryForm } from '../kit/entries';
import { configOf, foldersIn, homeOf, wordOf } from './config';
import { hiddenBy, suitsPlatform } from './skill-conditions';
import { fieldsIn } from './skill-fields';
import { readSkill } from './skill-file';

const LIMIT = { size: 60, ellipsis: '...', inCodePoints: true };
const NEVER_SEARCHED = new Set(
  `.git .github .hub .archive .venv venv node_modules site-packages __pycache__ .tox .nox
  .pytest_cache .mypy_cache .ruff_cache`.split(/\s+/),
);
const SKILL_MATERIAL = new Set(['references', 'templates', 'assets', 'scripts']);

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
    claimOf: (file) =>
      suitsPlatform(fieldsIn(file).root, platform) ? readSkill(file).name?.text : undefined,
  }));
}

export function skillSources(session: Session): Source[] {
  const { files, cwd, home, platform } = session;
  const sourcesIn = (scope: string, roots: readonly string[]): Source[] => {
    const finder = scope === 'untrusted' ? UNTRUSTED : finderOn(platform);
    const read = (file: SourceFile): Part => entryOf(session, file, scope);
    return roots.map((root) => ({ kind: 'skill', root, finder, read, scope }));
  };
  const own = [
    ...sourcesIn('home', [paths.child(homeOf(session), 'skills')]),
    ...sourcesIn('external', [
      ...foldersIn(session, 'create_dir'),
      ...foldersIn(session, 'external_dirs'),
    ]),
  ];
  const project = findRoot(files, cwd);
  if (project === undefined || project === home) return own;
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
  const part = skillEntry(file, readSkill(file), { prefix: '    ', limit: LIMIT, line });
  const disabled = configOf(session)
    .items('skills', 'disabled')
    .find((item) => [part.name, skill.placeName].includes(wordOf(item)));
  if (disabled)
    return switchedOff(
      part,
      switchAt(disabled.link, msg('`{0}` switches it off.', 'skills.disabled')),
    );
  const hidden =
    scope === 'untrusted'
      ? {
          reason: msg(
            "A project's skills are listed only if `skills.trusted_project_dirs` names it.",
          ),
        }
      : hiddenBy(skill, session);
  // Trust and conditions differ from one machine to the next, so the skill's faults still count.
  return { ...switchedOff(part, hidden), causes: part.causes };
}
