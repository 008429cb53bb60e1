// Whether OpenCode lists a SKILL.md, and what it reads there.
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { stringOf } from '../../syntax/data';
import type { Frontmatter } from '../../syntax/frontmatter';
import { isInDoubt, skillDocument, type SkillDocument } from '../../syntax/skill';
import { LIMITS } from '../../files/limits';
import { perFile } from '../../files/source-file';
import { t } from '../../i18n';
import * as causes from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { encodingCause, isNotText } from '../../model/unreadable';
import { MOST_BLANK_LINES, readMatter, type Matter } from './front-matter';

const REQUIRED = ['name', 'description'] as const;

export interface SkillReading {
  readonly listed?: {
    readonly name: MappedText;
    readonly description: MappedText;
    body(): MappedText;
  };
  readonly causes: readonly Cause[];
}

export const readSkill = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const limit = causes.pastLimit(skill);
  if (limit) return { causes: [limit] };
  const whole = MappedText.withBom(file);
  const matter = readMatter(whole.text);
  const { name, description } = matter.failure ? ({} as Record<string, unknown>) : matter.fields;
  if (matter.failure || typeof name !== 'string' || typeof description !== 'string') {
    return { causes: whySkipped(skill, matter) };
  }
  return {
    listed: {
      name: fieldText(skill, 'name', name),
      description: fieldText(skill, 'description', description),
      body: () => whole.slice(whole.length - matter.bodyLength).trim(),
    },
    causes: [
      ...(isNotText(file) ? [encodingCause(file, 'garbles')] : []),
      ...(description.trim() === ''
        ? [causes.missingField(skill, 'description', causes.listsBare())]
        : []),
    ],
  };
});

function whySkipped(skill: SkillDocument, matter: Matter): Cause[] {
  const { file, frontmatter } = skill;
  const outcome = causes.skips();
  if (matter.failure === 'script') return [script(skill)];
  if (isNotText(file) && !frontmatter) return [encodingCause(file, 'drops')];
  if (!frontmatter) return [causes.noFrontmatter(skill, outcome)];
  const delimiters = frontmatter.faults
    .filter(({ kind }) => (kind === 'unclosed' ? matter.failure : kind !== 'delimiter-space'))
    .map((fault) => causes.badDelimiter(skill, fault, outcome));
  if (!frontmatter.close && delimiters.length > 0) return delimiters;
  // The block that was meant is judged too, so that mending one fault uncovers no other.
  const { start, end } = frontmatter.yaml;
  const meant =
    delimiters.length > 0 ? readMatter(`---\n${file.text.slice(start, end)}\n---`) : matter;
  return [...delimiters, ...blockCauses(skill, frontmatter, meant)];
}

function blockCauses(skill: SkillDocument, frontmatter: Frontmatter, matter: Matter): Cause[] {
  const { file, yamlFaults } = skill;
  const outcome = causes.skips();
  if (!matter.failure) {
    return REQUIRED.filter((key) => typeof matter.fields[key] !== 'string').map((key) =>
      causes.unreadField(skill, key, outcome),
    );
  }
  if (matter.failure === 'limit') {
    const reason = t(
      'The frontmatter has more than {0} characters, or {1} blank lines in a row.',
      LIMITS.yamlLength,
      MOST_BLANK_LINES,
    );
    return [{ code: 'limit', at: file.firstLine(), severity: 'error', reason }];
  }
  // A colon is repaired and a tab often passes, so any other fault is the likelier cause.
  const fatal = yamlFaults.filter(({ kind }) => kind !== 'colon' && kind !== 'tab');
  const message = t('Look for a control character, an unknown `!tag` or bad indentation.');
  const unknown = { kind: 'syntax', ...frontmatter.open, message } as const;
  const faults = [fatal, yamlFaults].find((some) => some.length > 0) ?? [unknown];
  const missing = REQUIRED.filter(
    (key) => stringOf(skill.field(key)?.value) === undefined && !isInDoubt(skill, key),
  );
  return [
    ...faults.map((fault) => causes.badYaml(skill, fault, outcome)),
    ...missing.map((key) => causes.missingField(skill, key, outcome)),
  ];
}

function script({ file }: SkillDocument): Cause {
  return {
    code: 'frontmatter',
    at: file.firstLine(),
    severity: 'warning',
    effect: t('run this frontmatter as a program'),
    reason: t('It is JavaScript, which Preamble never runs, so the skill is shown as not listed.'),
    advice: t('Write it as YAML.'),
  };
}
