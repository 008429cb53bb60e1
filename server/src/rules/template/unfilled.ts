import type { Fix } from '../../assembly/cause';
import { fieldOf, itemsOf } from '../../documents/data';
import { prosePlaceholders } from '../../documents/prompt';
import { parseYaml } from '../../documents/yaml';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import type { Range, SourceFile } from '../../files/source-file';
import { PROMPT } from '../../harnesses';
import { isNotText } from '../../harnesses/shared/unreadable';
import { t } from '../../i18n';
import type { Rule, RuleContext } from '../rule';
import { idsOf, replacing, titlesOf } from '../shared/reports';

export const templateUnfilled: Rule = {
  id: 'template/unfilled',
  severities: ['warning'],
  example: {
    bad: '# AGENTS.md\nYou work for <<team>>.',
    good: '# preamble.yaml\nprompts: [AGENTS.md]',
  },
  explain: () => ({
    what: t('The prose of an instruction file or a skill holds a `<<name>>`.'),
    why: t('No harness fills it in, so the model reads the brackets.'),
    fix: t(
      'Write the value. If your own code fills it in, name the file under `prompts`: it is then checked and previewed as a template.',
    ),
  }),
  check(context) {
    const { file, kind, fates, readers } = context;
    if (!file?.text.includes('<<') || (kind !== 'skill' && kind !== 'instructions')) return [];
    if (isNotText(file) || [...fates, ...readers].some((run) => run.harness === PROMPT)) return [];
    const sending = fates.filter(({ part }) => !['unseen', 'overridden'].includes(part.status));
    if (sending.length === 0) return [];
    const [titles, harnesses, fixes] = [titlesOf(sending), idsOf(sending), fixesOf(context)];
    return prosePlaceholders(file, LIMITS.findingsPerRule).map((placeholder) => ({
      at: file.at(placeholder),
      severity: 'warning',
      message: t(
        '{0} will send `<<{1}>>` as it is, unfilled. If this file is a template, name it under `prompts` in preamble.yaml.',
        titles,
        placeholder.variable.name,
      ),
      harnesses,
      fixes,
    }));
  },
};

function fixesOf({ files, path, root, configPath }: RuleContext): Fix[] {
  if (!paths.isWithin(root, path)) return [];
  const glob = JSON.stringify(paths.relativePosix(root, path).replace(/[*?[\]{}()!]/g, '\\$&'));
  const config = files.tryRead(configPath);
  const edit = config ? addTo(config, glob) : { start: 0, end: 0, text: `prompts: [${glob}]\n` };
  if (!edit) return [];
  const title = t('Name this file under `prompts` in preamble.yaml');
  return [replacing(title, { path: configPath, start: edit.start, end: edit.end }, edit.text)];
}

function addTo(config: SourceFile, glob: string): (Range & { text: string }) | undefined {
  const { text, eol } = config;
  const { root, faults } = parseYaml(text);
  const insert = (at: number, added: string): Range & { text: string } => {
    return { start: at, end: at, text: added };
  };
  if (faults.length > 0 || text[root?.start ?? 0] === '{') return undefined;
  const field = fieldOf(root, 'prompts');
  if (!field)
    return insert(text.length, `${/[^\n]$/.test(text) ? eol : ''}prompts: [${glob}]${eol}`);
  const { value } = field;
  const [first] = itemsOf(value);
  if (first && text[value.start] === '[') return insert(first.start, `${glob}, `);
  if (first) {
    const indent = text.slice(config.lineAt(value.start).start, value.start);
    return insert(value.start, `- ${glob}${eol}${indent}`);
  }
  const only = value.kind === 'scalar' && value.typed ? `${JSON.stringify(value.typed)}, ` : '';
  const end = Math.max(value.end, field.key.end + 1);
  return { start: field.key.start, end, text: `prompts: [${only}${glob}]` };
}
