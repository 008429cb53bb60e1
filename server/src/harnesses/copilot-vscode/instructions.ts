// The files that are attached to a request, and the list of those that may be.
import { globTest } from '../../files/globs';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { framingPart, vendorPart, type Channel, type Part } from '../../model/assembly';
import { replacing, warning, type Cause } from '../../model/cause';
import type { Past } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { filePart, switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Found, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { foldersDownTo, instructionsIn, notYetSent, onceEach } from '../kit/discovery';
import { splitAtCommas } from '../kit/globs';
import { looseField, looseList, looseText } from '../kit/loose-fields';
import { anyTest, deliveredBy, misnamedRule, unreadApplyTo, waitingFor } from '../kit/scoped';
import { configOf } from './config';

const ENDING = '.instructions.md';
const EVERY_FILE = ['*', '**', '**/*'];

const RULES: Finder = {
  find: (files, root) =>
    walk(files, root, { takes: (name) => name.endsWith('.md') && name !== 'README.md' }),
};

/** A pattern is held against the whole path, so one that starts with `/` is not the project's. */
export function globMatcher(globs: readonly string[]): (relative: string) => boolean {
  return anyTest(
    globs
      .filter((glob) => !/^\.?\//.test(glob))
      .map((glob) => globTest(`**/${glob.replace(/^\*\*\//, '')}`, { nocase: true })),
  );
}

function isClaudes({ path }: SourceFile): boolean {
  return /[\\/]\.claude[\\/]rules[\\/]/.test(path);
}

function patternOf(file: SourceFile): string {
  return isClaudes(file)
    ? looseList(file, 'paths').join(', ') || '**'
    : looseText(file, 'applyTo').text;
}

export function instructionSources(session: Session): Source[] {
  const config = configOf(session);
  const named = (
    off: Parameters<typeof config.off>[0],
    names: string[],
    folders = config.folders,
  ): Source[] => folders.map((folder) => instructionsIn(folder, names, { off: config.off(off) }));
  return [
    ...config.roots('chat.instructionsFilesLocations').map((place): Source => ({
      kind: 'rule',
      ...place,
      finder: RULES,
      read: (file) => ruleOf(session, file),
    })),
    ...named('github.copilot.chat.codeGeneration.useInstructionFiles', [
      '.github/copilot-instructions.md',
    ]),
    ...named('chat.useAgentsMdFile', ['AGENTS.md']),
    ...named('chat.useClaudeMdFile', ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md']),
    ...named('chat.useClaudeMdFile', ['.claude/CLAUDE.md'], [session.home]),
  ];
}

function ruleOf(session: Session, file: SourceFile): Part {
  if (!isClaudes(file) && !file.path.endsWith(ENDING)) return misnamedRule(session, file, ENDING);
  const part = filePart(session, file);
  const globs = splitAtCommas(patternOf(file));
  if (globs.length === 0) {
    const reason = msg('It is never attached by itself. The model is told of it, and may read it.');
    return { ...part, status: 'on-demand', reason, causes: [unattached(file)] };
  }
  const scope = globs.some((glob) => EVERY_FILE.includes(glob))
    ? {}
    : waitingFor(session.cwd, globs);
  return switchedOff(
    { ...part, ...scope },
    configOf(session).off('chat.includeApplyingInstructions'),
  );
}

/** Here the two Copilots part ways. */
function unattached(file: SourceFile): Cause {
  const rule = skillDocument(file);
  const effect = msg('never attach this file');
  const node = looseField(file, 'applyTo');
  if (node?.kind === 'list') {
    const key = rule.field('applyTo')?.key ?? node;
    const joined = JSON.stringify(looseList(file, 'applyTo').join(','));
    const list = file.at({ start: key.end, end: node.end });
    const hasComment = /\s#/.test(file.text.slice(list.start, list.end));
    const fix = replacing(t('Join the globs with commas'), list, `: ${joined}`, !hasComment);
    const reason = msg(
      '`applyTo` is a list. Copilot CLI takes a list, but VS Code takes only one string.',
    );
    return warning('scope', file.at(node), effect, reason, {
      advice: msg('Join the globs with commas.'),
      fixes: [fix],
    });
  }
  const [unread] = unreadApplyTo(file, effect, !!node, /^(?:globs?|paths|appl(?:y|ies)[-_ ]?to)$/i);
  if (unread) return unread;
  const start = rule.frontmatter?.yaml.start;
  const line = `applyTo: "**"${file.eol}`;
  const added = start === undefined ? `---${file.eol}${line}---${file.eol}` : line;
  const fix = replacing(
    t('Add {0}', '`applyTo: "**"`'),
    file.at({ start: start ?? 0, end: start ?? 0 }),
    added,
  );
  return {
    ...warning(
      'scope',
      file.firstLine(),
      effect,
      msg(
        'It has no `applyTo`. VS Code then only lists it, while Copilot CLI sends it with every request.',
      ),
      {
        advice: msg('Say with `applyTo` which files it is for.'),
        fixes: node ? [] : [fix],
      },
    ),
    // With a description, it was most likely meant for the model to pick.
    severity: looseText(file, 'description').length > 0 ? 'info' : 'warning',
  };
}

export function instructionsOf(session: Session, found: readonly Found[]): Channel {
  const { files } = session;
  const rules = found.filter(({ source }) => source.kind === 'rule');
  const isOwn = ({ path }: Found): number => Number(path.endsWith('copilot-instructions.md'));
  // A link is dropped for its target. A copy is not.
  const always = onceEach(
    session,
    found
      .filter((each) => !rules.includes(each))
      .sort((a, b) => Number(files.isLink(a.path)) - Number(files.isLink(b.path))),
  ).sort((a, b) => isOwn(b) - isOwn(a) || a.path.localeCompare(b.path, 'en'));
  const parts = [...rules, ...always].map(({ part }) => part);
  return { id: 'instructions', parts: [...parts, ...indexOf(rules)], separator: '\n' };
}

function indexOf(rules: readonly Found[]): Part[] {
  const entries = rules.flatMap(({ file, part, source }): Part[] => {
    if (!file || source.off || part.status === 'unseen') return [];
    const pattern = skillDocument(file).frontmatter?.open.start === 0 ? patternOf(file) : '';
    const lines = [
      '<instruction>',
      ...tagged('description', looseText(file, 'description')),
      `<file>${file.path}</file>`,
      ...tagged('applyTo', new MappedText(pattern)),
      '</instruction>',
    ];
    return [
      { kind: 'framing', name: part.name, status: 'loaded', text: MappedText.join(lines, '\n') },
    ];
  });
  if (entries.length === 0) return [];
  return [
    framingPart('opening tag', '<instructions>'),
    vendorPart('preface'),
    ...entries,
    framingPart('closing tag', '</instructions>'),
  ];
}

/** One line, or none for an empty text. */
export function tagged(tag: string, text: MappedText): MappedText[] {
  return text.length > 0 ? [MappedText.join([`<${tag}>`, text, `</${tag}>`])] : [];
}

/** For a file that the request is about. A nested AGENTS.md is only ever named to the model. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  const off = configOf(session).off('chat.useNestedAgentsMdFiles');
  const sources = foldersDownTo(session, path).map((folder) =>
    instructionsIn(folder, ['AGENTS.md']),
  );
  const nested = notYetSent(session, past.find(sources), past).map(({ part }): Part => {
    const reason = msg('The model is told its path, and may read it.');
    return off ? switchedOff(part, off) : { ...part, status: 'on-demand', reason };
  });
  return [...deliveredBy(globMatcher, path, past.parts, past), ...nested];
}
