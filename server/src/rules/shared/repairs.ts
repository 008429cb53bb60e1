// Fixes for frontmatter, whatever kind of file has it.
import type { Range, SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import { changeTo, replacing, type Fix } from '../../model/cause';
import type { DelimiterFault, Frontmatter } from '../../syntax/frontmatter';
import type { SkillDocument } from '../../syntax/skill';
import type { YamlFault } from '../../syntax/yaml-faults';
import { asValue, quoted } from '../../syntax/yaml-write';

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
  const { text, isCertain } = meaningOf(source);
  const safe = isCertain && !/[\r\n]/.test(source);
  return [replacing(t('Put the value in quotes'), file.at(field.value), quoted(text), safe)];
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

export function blockFixes({ file, frontmatter, placeName }: SkillDocument, at: Range): Fix[] {
  if (!frontmatter) {
    const block = ['---', `name: ${asValue(placeName)}`, 'description: Use when …', '---', ''];
    const top = file.at({ start: 0, end: 0 });
    return [replacing(t('Insert frontmatter'), top, block.join(file.eol))];
  }
  const fault = frontmatter.faults.find(({ start, end }) => start === at.start && end === at.end);
  const own = fault ? [delimiterFix(file, frontmatter, fault)] : [];
  const removeBom: Fix = { title: t('Remove the BOM'), safe: true, edits: [], removeBom: true };
  const isAboutBom = file.hasBom && at.start === 0 && at.end === file.firstLine().end;
  return isAboutBom ? [removeBom, ...own] : own;
}

function delimiterFix(file: SourceFile, block: Frontmatter, fault: DelimiterFault): Fix {
  const insertAt = (offset: number, text: string): Fix['edits'][number] => ({
    ...file.at({ start: offset, end: offset }),
    text: file.text[offset - 1] === '\n' ? text : file.eol + text,
  });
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
