// Fixes for frontmatter, whatever kind of file has it.
import type { Range, SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import { changeTo, inserting, replacing, type Fix, type TextEdit } from '../../model/cause';
import type { DelimiterFault, Frontmatter } from '../../syntax/frontmatter';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { PROSE_FIELDS, type YamlFault } from '../../syntax/yaml-faults';
import { asValue, quoted, withoutComment } from '../../syntax/yaml-write';

const TEXT_FIELDS = [...PROSE_FIELDS, 'argument-hint'];
/** `bug #12` is part of a sentence. */
const COMMENT_IN_PROSE = /\t#| #(?:\s|$)|#preamble-/;

export function yamlFixes(file: SourceFile, fault: YamlFault): Fix[] {
  const { kind, field } = fault;
  if (!field) return [];
  if (kind === 'tab') return [replacing(t('Indent with spaces'), file.at(fault), '  ')];
  if (kind === 'wide-colon' || kind === 'no-space') {
    const gap = file.at({ start: field.key.end, end: field.value.start });
    return [changeTo(gap, ': ')];
  }
  const source = file.text.slice(field.value.start, field.value.end);
  if (!source.trim() || /^\s|^[|>][+-]?\s*\n/.test(source)) return [];
  const at = file.at(field.value);
  if (kind === 'brackets') {
    const items = withoutComment(source);
    const list = { ...at, end: at.start + items.length };
    return [replacing(t('Put the list in brackets'), list, `[${items}]`)];
  }
  const title = t('Put the value in quotes');
  const { text, isCertain } = meaningOf(source);
  const isOneLine = !/[\r\n]/.test(source);
  const value =
    PROSE_FIELDS.includes(field.name) && !COMMENT_IN_PROSE.test(source)
      ? source
      : withoutComment(source);
  if (value === source || !isOneLine) {
    // In quotes, what was meant as a list would be one item.
    const isList = /^[[{][^\]]*[\]}]$/.test(source) && !TEXT_FIELDS.includes(field.name);
    const safe = isCertain && isOneLine && !isList && !hasCommentInText(file);
    return [replacing(title, at, quoted(text), safe)];
  }
  // Lenient harnesses send what follows the `#`, and strict ones would not. Only the author knows.
  return [
    replacing(title, { ...at, end: at.start + value.length }, quoted(meaningOf(value).text)),
    replacing(t('Put the value in quotes, with what follows `#`'), at, quoted(text)),
  ];
}

/** A harness that cannot parse the block may be sending such a comment, and would stop. */
function hasCommentInText(file: SourceFile): boolean {
  return PROSE_FIELDS.some((name) => {
    const value = skillDocument(file).field(name)?.value;
    if (value?.kind !== 'scalar' || value.style !== 'plain') return false;
    const rest = file.text.slice(value.end, file.lineAt(value.end).end);
    return rest.includes('#') || COMMENT_IN_PROSE.test(value.typed);
  });
}

/** A block that a harness does not find is sent as text. Once it is found, a fault in it loses that. */
function isSafeToFind({ file, yamlFaults }: SkillDocument): boolean {
  return !hasCommentInText(file) && yamlFaults.length === 0;
}

/** A quote or bracket that never closes is half typed, and quoting it would hide that. */
function meaningOf(source: string): { text: string; isCertain: boolean } {
  const opener = source.charAt(0);
  if (opener === '[' || opener === '{') {
    return { text: source, isCertain: source.includes(opener === '[' ? ']' : '}') };
  }
  if (opener !== '"' && opener !== "'") return { text: source, isCertain: true };
  if (!source.includes(opener, 1)) return { text: source.slice(1), isCertain: false };
  if (!source.endsWith(opener)) return { text: source, isCertain: true };
  // `"a" or "b"` may be one value with quotes inside, or have no outer quotes at all.
  return { text: source.slice(1, -1), isCertain: false };
}

export function blockFixes(skill: SkillDocument, at: Range): Fix[] {
  const { file, frontmatter, placeName } = skill;
  if (!frontmatter) {
    // Some harnesses describe such a skill by its first line, and must not lose that.
    const first =
      /\S.*/
        .exec(file.text)?.[0]
        .replace(/^#+\s+/, '')
        .trim() || 'Use when …';
    // In Claude Code, three dashes would close the block.
    const description = asValue(first.replace(/-{3,}/g, '—'));
    const block = ['---', `name: ${asValue(placeName)}`, `description: ${description}`, '---', ''];
    const top = file.at({ start: 0, end: 0 });
    return [replacing(t('Insert frontmatter'), top, block.join(file.eol))];
  }
  const fault = frontmatter.faults.find(({ start, end }) => start === at.start && end === at.end);
  const own = fault ? [delimiterFix(file, frontmatter, fault)] : [];
  const removeBom: Fix = { title: t('Remove the BOM'), safe: true, edits: [], removeBom: true };
  const isAboutBom = file.hasBom && at.start === 0 && at.end === file.firstLine().end;
  const fixes = isAboutBom ? [removeBom, ...own] : own;
  return isSafeToFind(skill) ? fixes : fixes.map((fix) => ({ ...fix, safe: false }));
}

function delimiterFix(file: SourceFile, block: Frontmatter, fault: DelimiterFault): Fix {
  const insertAt = (offset: number, text: string): TextEdit =>
    inserting(file, offset, file.text[offset - 1] === '\n' ? text : file.eol + text);
  if (fault.kind === 'unclosed') {
    const edits = [insertAt(block.yaml.end, `---${file.eol}`)];
    return { title: t('Close the frontmatter'), safe: false, edits };
  }
  if (fault.kind === 'text-before') {
    const moved = file.text.slice(0, fault.end).trim() + file.eol;
    const edits = [{ ...file.at(fault), text: '' }, insertAt(block.bodyStart, moved)];
    return { title: t('Move the text below the frontmatter'), safe: false, edits };
  }
  return replacing(t('Remove the stray blanks'), file.at(fault), '', true);
}

export function nameFixes(skill: SkillDocument): Fix[] {
  const { file, frontmatter, placeName } = skill;
  if (!frontmatter) return [];
  const title = t('Set `name` to `{0}`', placeName);
  const line = `name: ${asValue(placeName)}`;
  const field = skill.field('name');
  if (field) {
    const end = Math.max(field.value.end, file.text.indexOf(':', field.key.end) + 1);
    return [replacing(title, file.at({ start: field.key.start, end }), line)];
  }
  const otherCase = skill.fields.find(({ name }) => name.toLowerCase() === 'name');
  if (otherCase) return [changeTo(file.at(otherCase.key), 'name')];
  const { start } = frontmatter.yaml;
  return [replacing(title, file.at({ start, end: start }), line + file.eol)];
}
