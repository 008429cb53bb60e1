// `.mdc` rules and instruction files. A rule's frontmatter is lines of `key: value`, and no YAML.
import { expand } from 'brace-expansion';
import { globTest } from '../../files/globs';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import type { Part } from '../../model/assembly';
import type { Past } from '../../model/conversation';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { frontmatterOf } from '../../syntax/frontmatter';
import { foldersDownTo, instructionsIn, notYetSent } from '../kit/discovery';
import { bodyFrom } from '../kit/entries';
import { splitAtCommas } from '../kit/globs';
import { anyTest, deliveredBy, misnamedRule, waitingFor } from '../kit/scoped';

const MOST_EXPANSIONS = 100;

const RULES: Finder = {
  find: (files, root) =>
    walk(files, root, { takes: (name) => /\.mdc?$/.test(name) && !/^readme\.md$/i.test(name) }),
};

/** The docs do not say how globs are matched, so this takes any way in which one might. */
export function globMatcher(globs: readonly string[]): (relative: string) => boolean {
  const bare = globs
    .flatMap((glob) => expand(glob, { max: MOST_EXPANSIONS }))
    .map((glob) => glob.replace(/^\.?\/|\/$/g, ''));
  return anyTest(bare.flatMap((glob) => [globTest(`**/${glob}`), globTest(`**/${glob}/**`)]));
}

/** What follows the key, on its own line and on the indented ones below. */
function valueOf(file: SourceFile, key: string): string {
  const { yaml, open } = frontmatterOf(file) ?? {};
  const lines = yaml && open?.start === 0 ? file.text.slice(yaml.start, yaml.end) : '';
  return new RegExp(`^${key}:(.*(?:\\r?\\n[ \\t-].*)*)`, 'm').exec(lines)?.[1]?.trim() ?? '';
}

function ruleOf(session: Session, file: SourceFile, base: string): Part {
  const part = filePart(session, file, bodyFrom(file));
  const unknown = (reason: Message): Part => ({ ...part, status: 'not-modelled', reason });
  if (paths.basename(file.path) === 'RULE.md')
    return unknown(msg('The docs do not say what becomes of `{0}`.', 'RULE.md'));
  if (!file.path.endsWith('.mdc')) return misnamedRule(session, file, '.mdc');
  const always = valueOf(file, 'alwaysApply');
  if (always === 'true') return part;
  if (/true/i.test(always))
    return unknown(msg('The docs do not say what becomes of `{0}`.', `alwaysApply: ${always}`));
  const written = valueOf(file, 'globs')
    .replace(/^\[(.*)\]$/s, '$1')
    .replace(/^\s*- /gm, ',');
  const globs = splitAtCommas(written.replace(/["']/g, '')).filter((glob) => glob !== 'null');
  if (globs.length > 0) return { ...part, ...waitingFor(base, globs) };
  const reason = valueOf(file, 'description').replace(/["']/g, '')
    ? msg('The model is told its description, and may ask for it.')
    : msg('It is sent only when the user mentions it with `@`.');
  return { ...part, status: 'on-demand', reason };
}

function ruleSource(session: Session, folder: string): Source {
  const root = paths.join(folder, '.cursor', 'rules');
  return { kind: 'rule', root, finder: RULES, read: (file) => ruleOf(session, file, folder) };
}

export function instructionSources(session: Session): Source[] {
  const read = (file: SourceFile): Part => ({
    ...filePart(session, file),
    status: 'not-modelled',
    reason: msg('The docs call it a legacy file, and do not say whether it is still read.'),
  });
  return [
    ruleSource(session, session.cwd),
    instructionsIn(session.cwd, ['AGENTS.md', 'CLAUDE.md']),
    instructionsIn(session.cwd, ['.cursorrules'], { read }),
  ];
}

export function onRead(session: Session, path: string, past: Past): Part[] {
  const sources = foldersDownTo(session, path).flatMap((folder) => [
    ruleSource(session, folder),
    instructionsIn(folder, ['AGENTS.md']),
  ]);
  const nested = notYetSent(session, past.find(sources), past).map(
    ({ part }) => deliveredBy(globMatcher, path, [part], past)[0] ?? part,
  );
  return [
    ...deliveredBy(
      globMatcher,
      path,
      past.parts.filter(({ source }) => !nested.some((part) => part.source?.path === source?.path)),
      past,
    ),
    ...nested,
  ];
}
