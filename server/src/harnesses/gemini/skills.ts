import { MappedText } from '../../model/mapped-text';
import { vendorPart, type Part } from '../../model/assembly';
import { skillDocument } from '../../syntax/skill';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogLayout, CatalogSpec, SkillFinder, SkillRoot } from '../../model/source';
import { isPresent } from '../../files/search';
import { skillAnchor } from '../kit/skill-causes';
import { settingsOf, userHomeOf, type Switch } from './settings';
import { skillFileOf } from './skill-file';
import { inSystemPrompt, missingSkillsSlot } from './system';

const BUILT_IN = ['skill-creator', 'antigravity-support'];

/** It mostly meets a root's folders in reverse and lets the later one win, so here the first wins. */
const FINDER: SkillFinder = {
  find(files, root) {
    const folders = files
      .list(root)
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .map(({ name }) => paths.child(root, name))
      .filter((folder) => files.isFolder(folder));
    return [...folders, root]
      .map((folder) => paths.child(folder, 'SKILL.md'))
      .filter((path) => isPresent(files, path));
  },
  nameOf: (file) => skillFileOf(file).listed?.name,
};

/** The skills of a folder that is not trusted take no name from the user's. */
const UNTRUSTED_FINDER: SkillFinder = { ...FINDER, nameOf: () => undefined };

export function catalogOf(session: Session): CatalogSpec {
  const { distrust, skillsOff, disabledSkills } = settingsOf(session);
  const allOff = skillsOff ?? missingSkillsSlot(session);
  const rootsIn = (folder: string, finder: SkillFinder): SkillRoot[] =>
    ['.agents', '.gemini'].map((name) => ({ path: paths.join(folder, name, 'skills'), finder }));
  const home = userHomeOf(session);
  const isDistrusted = distrust && session.cwd !== home;
  const switchOf = (name: string, root?: SkillRoot): Switch | undefined => {
    const decidedBy = disabledSkills.get(name.toLowerCase());
    if (root?.finder === UNTRUSTED_FINDER) return distrust;
    return allOff ?? (decidedBy && { reason: t('`skills.disabled` names it.'), decidedBy });
  };
  return {
    roots: [
      ...rootsIn(session.cwd, isDistrusted ? UNTRUSTED_FINDER : FINDER),
      ...rootsIn(home, FINDER),
    ],
    clash: 'first-wins',
    settings: JSON.stringify([allOff?.reason, !!distrust, [...disabledSkills.keys()]]),
    entry(file, root) {
      const part = entryOf(file);
      const off = switchOf(part.name, root);
      return off ? { ...part, ...off, status: 'disabled', causes: [] } : part;
    },
    layOut: (entries) =>
      layOut(
        entries,
        BUILT_IN.filter((name) => !switchOf(name)),
      ),
  };
}

function entryOf(file: SourceFile): Part {
  const { listed, causes, body } = skillFileOf(file);
  const skill = skillDocument(file);
  const source = skillAnchor(skill);
  const part = { kind: 'skill', source, causes } as const;
  if (!listed) {
    const text = MappedText.EMPTY;
    return { ...part, name: skill.placeName, status: 'dropped', text, skill: { body } };
  }
  const description = inSystemPrompt(listed.description);
  const text = MappedText.join([
    '    <name>',
    MappedText.standingFor(listed.name, source),
    '</name>\n    <description>',
    description,
    `</description>\n    <location>${file.path}</location>`,
  ]);
  return {
    ...part,
    name: listed.name,
    status: 'loaded',
    prefix: '  <skill>\n',
    text,
    suffix: '\n  </skill>',
    skill: { description, body },
  };
}

/** Weakest first, but a winner moves up into the place of the first skill of its name. */
function layOut(entries: readonly Part[], builtIn: readonly string[]): CatalogLayout {
  const weakestFirst = entries.toReversed();
  const places = new Map(BUILT_IN.map((name, index) => [name, index - BUILT_IN.length]));
  const placed = weakestFirst.map((part, index) => {
    const claims = part.status !== 'dropped' && part.status !== 'disabled';
    if (claims && !places.has(part.name)) places.set(part.name, index);
    return { part, place: claims ? (places.get(part.name) ?? index) : index };
  });
  const loaded = entries.filter(({ status }) => status === 'loaded');
  const replaced = new Set(loaded.map(({ name }) => name));
  const hasOwn = builtIn.some((name) => !replaced.has(name));
  const parts = placed.sort((a, b) => a.place - b.place).map(({ part }) => part);
  return {
    channel: {
      id: 'skills',
      parts: [...(hasOwn ? [vendorPart('built-in skills')] : []), ...parts],
      open: '<available_skills>\n',
      separator: '\n',
      close: '\n</available_skills>',
    },
    assumptions:
      loaded.length > 1
        ? [t('The order of the skills in one folder can vary from run to run.')]
        : [],
  };
}
