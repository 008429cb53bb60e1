import { MappedText } from '../../model/mapped-text';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { skillDocument } from '../../syntax/skill';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogLayout, CatalogSpec } from '../../model/source';
import { compareNames } from '../kit/name-order';
import { skillAnchor } from '../kit/skill-causes';
import { configOf } from './config';
import { denialOf, skillRulesOf, type Rule } from './permissions';
import { asSwitchedOff } from './places';
import { readSkill } from './skill-file';
import { rootsOf, type Root } from './skill-roots';

const BUILT_IN = { name: 'customize-opencode', bytes: 516 };
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

export function catalog(session: Session): CatalogSpec {
  const config = configOf(session);
  const rules = skillRulesOf(session, config);
  return {
    roots: rootsOf(session, config),
    clash: 'unknown',
    settings: JSON.stringify(rules.map(({ pattern, denies }) => [pattern, denies])),
    entry(file, { variable }: Root): Part {
      const part = entryOf(file, rules);
      return variable ? asSwitchedOff(part, variable) : part;
    },
    layOut: (entries) => layOut(entries, rules),
  };
}

function entryOf(file: SourceFile, rules: readonly Rule[]): Part {
  const skill = skillDocument(file);
  const { listed, causes } = readSkill(file);
  const base = { kind: 'skill', source: skillAnchor(skill), causes } as const;
  if (!listed) return { ...base, name: skill.placeName, status: 'dropped', text: MappedText.EMPTY };
  const { name, description, body } = listed;
  // Only the path is escaped.
  const location = file.path.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
  const part: Part = {
    ...base,
    name: name.text,
    status: 'loaded',
    prefix: '  <skill>\n    ',
    text: MappedText.join([
      '<name>',
      name,
      '</name>\n    <description>',
      description,
      '</description>',
    ]),
    suffix: `\n    <location>${location}</location>\n  </skill>`,
    skill: { description, body },
  };
  const denial = denialOf(rules, name.text);
  if (!denial) return part;
  const reason = t('A permission in {0} denies it.', denial.label);
  return { ...part, status: 'disabled', reason, decidedBy: denial.link, causes: [] };
}

function layOut(entries: readonly Part[], rules: readonly Rule[]): CatalogLayout {
  const isReplaced = entries.some((part) => isSent(part) && part.name === BUILT_IN.name);
  const named = entries.map((part) => ({ name: part.name, part }));
  if (!isReplaced && !denialOf(rules, BUILT_IN.name)) {
    named.push({
      name: BUILT_IN.name,
      part: vendorPart('built-in skill', { bytes: BUILT_IN.bytes }),
    });
  }
  const parts = named.sort((a, b) => compareNames(a.name, b.name)).map(({ part }) => part);
  return {
    channel: {
      id: 'skills',
      open: '<available_skills>\n',
      parts,
      separator: '\n',
      close: '\n</available_skills>',
    },
  };
}
