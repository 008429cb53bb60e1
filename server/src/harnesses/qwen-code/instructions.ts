// Context files and rules, which all go into the system prompt. None below the working folder is read.
import { globTest } from '../../files/globs';
import * as paths from '../../files/paths';
import { findRoot, walk } from '../../files/search';
import { perFile, type Range, type SourceFile } from '../../files/source-file';
import { isSent, vendorPart, type Channel, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Found, Source } from '../../model/source';
import { markdownOf, parseMarkdown } from '../../syntax/markdown';
import { instructionsIn, onceEach } from '../kit/discovery';
import { Expansion } from '../kit/gemini-imports';
import { unlessEmpty } from '../kit/instruction-parts';
import { anyTest, waitingFor } from '../kit/scoped';
import { configOf, homeOf } from './config';
import { bodyOf, fieldsOf } from './frontmatter';

export const NAMES = ['QWEN.md', 'AGENTS.md'];

const RULES: Finder = {
  find: (files, root) =>
    walk(files, root, {
      skipsFolder: (name, parent) => files.isLink(paths.child(parent, name)),
      takes: (name) => name.endsWith('.md'),
    })
      .filter((path) => !files.isLink(path))
      .sort(paths.compareCodeUnits),
};

/** It does not look for code inside a list, and after a BOM the first line opens no block. */
const codeOf = perFile((file): Range[] => {
  const whole = markdownOf(file);
  const [first] = whole.code;
  const isHidden = file.hasBom && first?.start === 0 && first.kind !== 'span';
  const { code } = isHidden ? parseMarkdown(file, file.lineStarts[1] ?? file.text.length) : whole;
  return code.filter(
    ({ start }) =>
      (file.hasBom && file.lineAt(start).start === 0) ||
      !/^\s*(?:[-*+]|\d+[.)]) /.test(file.text.slice(file.lineAt(start).start, start + 1)),
  );
});

export function globMatcher(globs: readonly string[]): (relative: string) => boolean {
  return anyTest(globs.map((glob) => globTest(glob)));
}

/** From the folder above the git root, or above the home, down to the working folder. */
function foldersOf(session: Session): string[] {
  const { files, cwd, home } = session;
  if (cwd === home) return [home];
  const top = paths.dirname(findRoot(files, cwd) ?? home);
  const above = paths.ancestors(cwd).slice(0, -1);
  const own = above.findIndex((folder) => folder === homeOf(session));
  return above.slice(0, own >= 0 ? own : above.indexOf(top) + 1 || undefined).reverse();
}

export function instructionSources(session: Session): Source[] {
  const { files, cwd } = session;
  const config = configOf(session);
  const chosen =
    config.strings('context', 'fileName') ?? [config.string('context', 'fileName') ?? []].flat();
  const names = chosen.length > 0 ? chosen.map((name) => name.trim()) : NAMES;
  const customNames = names.filter((name) => !NAMES.includes(name));
  const [home, git] = [homeOf(session), findRoot(files, cwd)];
  const root = git ?? cwd;
  const read = (file: SourceFile): Part => ruleOf(session, file, root);
  return [
    ...names.flatMap((name) =>
      [home, ...foldersOf(session)].map((folder) =>
        instructionsIn(folder, [name], { customNames }),
      ),
    ),
    ...(git ? [instructionsIn(git, ['.qwen/QWEN.local.md'])] : []),
    ...[...new Set([home, paths.child(root, '.qwen')])].map((folder): Source => ({
      kind: 'rule',
      root: paths.child(folder, 'rules'),
      finder: RULES,
      read,
    })),
  ];
}

function framed(part: Part, title: string, label: string): Part {
  const prefix = `--- ${title} from: ${label} ---\n`;
  const suffix = `\n--- End of ${title} from: ${label} ---`;
  return unlessEmpty({ ...part, text: part.text.trim(), prefix, suffix });
}

function ruleOf(session: Session, file: SourceFile, root: string): Part {
  const text = bodyOf(file).replace(/<!--[^]*?-->|<!--/g, '');
  const part = framed(filePart(session, file, text), 'Rule', paths.relativePosix(root, file.path));
  const written = fieldsOf(file)?.paths;
  const globs = (
    Array.isArray(written) ? written.map(String) : typeof written === 'string' ? [written] : []
  ).filter(Boolean);
  return isSent(part) && globs.length > 0 ? { ...part, ...waitingFor(root, globs) } : part;
}

export function instructionsOf(
  session: Session,
  found: readonly Found[],
  causes: Cause[],
): Channel {
  const { files, cwd } = session;
  const isRule = ({ source }: Found): boolean => source.kind === 'rule';
  const context = onceEach(
    session,
    found.filter((each) => !isRule(each)),
  ).flatMap(({ file, part }) => {
    if (!file || !isSent(part)) return part;
    const folder = paths.dirname(file.path);
    const expansion = new Expansion(session, findRoot(files, folder) ?? folder, {
      codeOf,
      keepsMissing: true,
    });
    const isFlat = configOf(session).string('context', 'importFormat') === 'flat';
    const text = isFlat ? expansion.flat(file) : expansion.tree(file);
    causes.push(...expansion.causes);
    return [
      framed({ ...part, text }, 'Context', paths.relative(cwd, file.path)),
      ...expansion.lost,
    ];
  });
  const parts = [
    ...context,
    vendorPart('output language'),
    ...found.filter(isRule).map(({ part }) => part),
  ];
  return { id: 'instructions', parts, separator: '\n\n' };
}
