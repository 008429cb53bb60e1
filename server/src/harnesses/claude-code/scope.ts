// `paths`, which ties a rule or a skill to some files. Its globs are those of `.gitignore`, with braces.
import { expand } from 'brace-expansion';
import ignore from 'ignore';
import { globFault } from '../../files/globs';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { changeTo, limitCause, replacing, warning, type Cause } from '../../model/cause';
import type { Session } from '../../model/session';
import { scalarOf } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';
import { quoted, withoutComment } from '../../syntax/yaml-write';
import { blockOf, conditionOf, yamlOf } from './frontmatter';

const MOST_EXPANSIONS = 1000;
/** What Cursor, Copilot and others call it, and slips of the pen. */
const OTHER_KEY = /^(?:globs?|applyTo|applies[-_]?to|fileMatchPattern|files|path|paths)$/i;

export function globMatcher(globs: readonly string[]): (relative: string) => boolean {
  const patterns = globs
    .filter((glob) => !globFault(glob))
    .flatMap((glob) => expand(glob, { max: MOST_EXPANSIONS }))
    .map((glob) => glob.replace(/\/\*\*$/, ''));
  const matcher = ignore({ allowRelativePaths: true }).add(patterns);
  return (relative) => matcher.ignores(relative);
}

/** For a file whose braces stand for more globs than are tried. */
export function expansionCauses(file: SourceFile): Cause[] {
  const isPast = (glob: string): boolean =>
    !globFault(glob) && expand(glob, { max: MOST_EXPANSIONS + 1 }).length > MOST_EXPANSIONS;
  if (!conditionOf(file).some(isPast)) return [];
  const reason = msg('The braces of a glob may stand for at most {0} globs.', MOST_EXPANSIONS);
  return [limitCause(file.firstLine(), reason)];
}

/** For a rule that has no scope, though its author meant it to. */
export function scopeCauses({ files }: Session, file: SourceFile): Cause[] {
  const rule = skillDocument(file);
  const field = rule.field('paths') ?? rule.fields.find(({ name }) => OTHER_KEY.test(name));
  if (!field || scalarOf(rule.field('alwaysApply')?.value) === true) return [];
  const value = file.text.slice(field.value.start, field.value.end);
  if (/^(?:["'[\]\s-]|\*\*(?:\/\*)?|null)*$/.test(value)) return [];
  const at = file.at(field.key);
  const effect = msg('send this rule with every request');
  if (field.name !== 'paths') {
    // Another program may read the same file, and needs its own key.
    const isShared = /\.cursor|\.github/.test(files.realPath(file.path));
    const copy = replacing(
      t('Add {0}', '`paths`'),
      { ...at, end: at.start },
      `paths:${file.text.slice(field.key.end + 1, field.value.end)}${file.eol}`,
    );
    const reason = msg('Only `paths` ties a rule to files. `{0}` is ignored.', field.name);
    return [
      warning('scope', at, effect, reason, { fixes: [isShared ? copy : changeTo(at, 'paths')] }),
    ];
  }
  if (!blockOf(file)) {
    return [
      warning('scope', at, effect, msg('Frontmatter counts only if `---` is the very first line.')),
    ];
  }
  if (yamlOf(file).faults.length === 0) return [];
  const globs = [...value.matchAll(/(?<=^[ \t]*-[ \t]+)[*!{].*/gm)].map((match) => ({
    glob: withoutComment(match[0]),
    start: field.value.start + match.index,
  }));
  const edits = globs.map(({ glob, start }) => ({
    ...file.at({ start, end: start + glob.length }),
    text: quoted(glob),
  }));
  // Words after a glob would become part of it, and the rule would load for no file.
  const safe = !globs.some(({ glob }) => /[^,]\s/.test(glob));
  return [
    warning('scope', at, effect, msg('Its frontmatter is not valid YAML, so `paths` is ignored.'), {
      advice: msg('Put each glob in quotes.'),
      fixes: edits.length > 0 ? [{ title: t('Put the globs in quotes'), safe, edits }] : [],
    }),
  ];
}
