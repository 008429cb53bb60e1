// `*.instructions.md` and `.claude/rules`: each is sent whole, or is a row in a table until it applies.
import type { Files } from '../../files/files';
import { globTest } from '../../files/globs';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Found, Source } from '../../model/source';
import { stringOf, toPlain } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { flagSwitch } from '../kit/entries';
import { splitAtCommas } from '../kit/globs';
import { anyTest, misnamedRule, unreadApplyTo, waitingFor } from '../kit/scoped';
import { fieldText } from '../kit/skill-text';
import { rootOf } from './config';
import { instructionPart } from './text';

const ENDING = '.instructions.md';
const TABLE_PREFACE_BYTES = 422;
const TABLE_HEAD = '| Pattern | File Path | Description |\n| ------- | --------- | ----------- |';
const OTHER_KEY = /^(?:globs?|appl(?:y|ies)[-_ ]?to)$/i;
const EVERY_FILE = /^\*(?:\*(?:\/\*)?)?$/;

function markdownIn(files: Files, root: string): string[] {
  return walk(files, root, {
    skipsFolder: (name, parent) => name.startsWith('.') || files.isLink(paths.child(parent, name)),
    takes: (name) => /\.md$/i.test(name),
  });
}

const CLAUDE_RULES: Finder = { find: markdownIn };
const OWN_RULES: Finder = {
  find: (files, root) =>
    markdownIn(files, root).filter((path) => !/^readme\.md$/i.test(paths.basename(path))),
};

export function globMatcher(globs: readonly string[]): (relative: string) => boolean {
  return anyTest(globs.map((glob) => globTest(glob, { basename: !glob.includes('/') })));
}

/** `scope` holds the folder from which the model is told their paths. */
export function ruleSource(session: Session, root: string, scope?: string): Source {
  const isOwn = paths.basename(root) !== 'rules';
  const read = (file: SourceFile): Part =>
    isOwn && !file.path.toLowerCase().endsWith(ENDING)
      ? misnamedRule(session, file, ENDING)
      : ruleOf(session, file, isOwn);
  return { kind: 'rule', root, finder: isOwn ? OWN_RULES : CLAUDE_RULES, read, scope };
}

export function ruleSourcesIn(session: Session, folder: string): Source[] {
  return ['.github/instructions', '.claude/rules'].map((name) =>
    ruleSource(session, paths.join(folder, name), folder),
  );
}

/** Nothing unless the block opens the file and is closed. */
function headerOf(file: SourceFile): SkillDocument | undefined {
  const rule = skillDocument(file);
  return rule.frontmatter?.open.start === 0 && rule.frontmatter.close ? rule : undefined;
}

function stringsIn(rule: SkillDocument | undefined, name: string): string[] {
  return [toPlain(rule?.field(name)?.value)].flat().filter((item) => typeof item === 'string');
}

/** Where the YAML is not valid, it takes what stands on the key's own line. */
function patternsOf(rule: SkillDocument | undefined): string[] {
  const { yaml } = rule?.frontmatter ?? {};
  if (!rule || !yaml) return [];
  const lines = rule.file.text.slice(yaml.start, yaml.end);
  const written = (key: string): string[] => {
    if (rule.yamlFaults.length === 0) return stringsIn(rule, key);
    const value = new RegExp(`^${key}:(.*)`, 'm').exec(lines)?.[1] ?? '';
    return [value.trim().replace(/^(["'])(.*)\1$/, '$2')];
  };
  const patterns = ['applyTo', 'paths'].map(written).find((all) => all.some((each) => each.trim()));
  return (patterns ?? []).flatMap(splitAtCommas);
}

function ruleOf(session: Session, file: SourceFile, isOwn: boolean): Part {
  const rule = headerOf(file);
  const part = { ...instructionPart(session, file), suffix: '\n' };
  if (!isSent(part)) return part;
  const excluded = rule?.yamlFaults.length === 0 ? stringsIn(rule, 'excludeAgent') : [];
  if (rule && excluded.some((agent) => /^(?:coding|cloud)-agent$/.test(agent))) {
    return switchedOff(part, flagSwitch(rule, 'excludeAgent'));
  }
  const globs = patternsOf(rule);
  if (globs.length > 1 || !EVERY_FILE.test(globs[0] ?? '*'))
    return { ...part, ...waitingFor(rootOf(session), globs) };
  if (!isOwn || globs.length > 0) return part;
  // It is sent with every request, though its author may have given it a scope.
  const unread = unreadApplyTo(file, msg('send this rule with every request'), !!rule, OTHER_KEY);
  return { ...part, causes: [...(part.causes ?? []), ...unread] };
}

export function labelOf({ source: { scope }, path }: Pick<Found, 'source' | 'path'>): string {
  return scope === undefined ? path : paths.relativePosix(scope, path);
}

/** What the model is told of the rules that wait. */
export function tableOf(rules: readonly Found[]): Part[] {
  const rows = rules.flatMap((found): Part[] => {
    const rule = found.file && found.part.when && headerOf(found.file);
    if (!rule) return [];
    const written = rule.yamlFaults.length === 0 ? stringOf(rule.field('description')?.value) : '';
    const description = fieldText(rule, 'description', written ?? '')
      .trim()
      .replace(/\r?\n/g, ' ')
      .replace(/\|/g, '\\|');
    const key = rule.field('applyTo') ?? rule.field('paths');
    const pattern = MappedText.standingFor(
      patternsOf(rule).join(', '),
      rule.file.at(key?.value ?? rule.file.firstLine()),
    );
    const text = MappedText.join(['| ', pattern, ` | '${labelOf(found)}' | `, description, ' |']);
    return [{ kind: 'framing', name: found.part.name, status: 'loaded', text }];
  });
  const preface = vendorPart('preface', { bytes: TABLE_PREFACE_BYTES, exact: true });
  return rows.length > 0 ? [preface, framingPart('heading', TABLE_HEAD), ...rows] : [];
}
