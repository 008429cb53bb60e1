// Whether OpenCode lists a SKILL.md, and what it reads there.
import { LIMITS } from '../../files/limits';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { limitCause, warning, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { garbling } from '../../model/unreadable';
import type { Frontmatter } from '../../syntax/frontmatter';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { bareCauses, blockCauses, missingCauses, unreadCauses, yamlCauses } from '../kit/diagnosis';
import type { SkillReading } from '../kit/entries';
import { badYaml, pastLimit, skips } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { MOST_BLANK_LINES, readMatter, type Matter } from '../kit/gray-matter';

export const readSkill = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const limit = pastLimit(skill);
  if (limit) return { rejections: [limit] };
  const whole = MappedText.withBom(file);
  const matter = readMatter(whole.text, repaired);
  const { name, description } = matter.failure ? ({} as Record<string, unknown>) : matter.fields;
  if (matter.failure || typeof name !== 'string' || typeof description !== 'string') {
    return { rejections: whySkipped(skill, matter) };
  }
  return {
    name: fieldText(skill, 'name', name),
    description: fieldText(skill, 'description', description),
    body: () => whole.slice(whole.length - matter.bodyLength).trim(),
    causes: [...garbling(file), ...bareCauses(skill, description)],
  };
});

function whySkipped(skill: SkillDocument, matter: Matter): Cause[] {
  const { file, frontmatter } = skill;
  if (matter.failure === 'script') {
    const reason = msg(
      'It is JavaScript, which Preamble never runs, so the skill is shown as not listed.',
    );
    const advice = msg('Write it as YAML.');
    const effect = msg('run this frontmatter as a program');
    return [warning('frontmatter', file.firstLine(), effect, reason, { advice })];
  }
  const block = blockCauses(
    skill,
    matter.failure ? {} : { passes: ['delimiter-space', 'unclosed'] },
  );
  if (!frontmatter || (!frontmatter.close && block.length > 0)) return block;
  // The block that was meant is judged too, so that mending one fault uncovers no other.
  const { start, end } = frontmatter.yaml;
  const intended = `---\n${file.text.slice(start, end)}\n---`;
  const meant = block.length > 0 ? readMatter(intended, repaired) : matter;
  return [...block, ...whyUnread(skill, frontmatter, meant)];
}

export function pastMatterLimits(file: SourceFile): Cause {
  const reason = msg(
    'The frontmatter has more than {0} characters, or {1} blank lines in a row.',
    LIMITS.yamlLength,
    MOST_BLANK_LINES,
  );
  return limitCause(file.firstLine(), reason);
}

function whyUnread(skill: SkillDocument, { open }: Frontmatter, matter: Matter): Cause[] {
  if (!matter.failure) return unreadCauses(skill, matter.fields);
  if (matter.failure === 'limit') return [pastMatterLimits(skill.file)];
  // A colon is repaired and a tab often passes, so any other fault is the likelier cause.
  const known = [yamlCauses(skill, ['colon', 'tab']), yamlCauses(skill)].find(
    (some) => some.length > 0,
  );
  const message = msg('Look for a control character, an unknown `!tag` or bad indentation.');
  const faults = known ?? [badYaml(skill, { kind: 'syntax', ...open, message }, skips())];
  return [...faults, ...missingCauses(skill, { mayBeEmpty: true })];
}

/** Makes a literal block of each unquoted top-level value that holds a colon, and CRLF to LF. A BOM prevents it. */
export function repaired(text: string): string {
  const start = /^---\r?\n/.exec(text)?.[0].length;
  const end = text.search(/\r?\n---/);
  if (start === undefined || end < start) return text;
  const lines = text
    .slice(start, end)
    .split(/\r?\n/)
    .map((line) => {
      const [head, key] = /^([A-Za-z_]\w*)\s*:/.exec(line) ?? [];
      const value = line.slice(head?.length).trim();
      return key && value.includes(':') && !/^["']/.test(value) ? `${key}: |-\n  ${value}` : line;
    });
  return text.slice(0, start) + lines.join('\n') + text.slice(end);
}
