// The `.mdc` files of `.cursor/rules`, and when each is sent.
import { globTest } from '../../files/globs';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg, t } from '../../i18n';
import type { Part } from '../../model/assembly';
import { changeTo, replacing, warning, type Cause } from '../../model/cause';
import { filePart } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { bodyFrom } from '../kit/entries';
import { splitAtCommas } from '../kit/globs';
import { anyTest, misnamedRule, otherScopeKey, waitingFor } from '../kit/scoped';
import { mdcOf, valueOf } from './mdc';

const RULES: Finder = {
  find: (files, root) =>
    walk(files, root, { takes: (name) => /\.mdc?$/.test(name) && !/^readme\.md$/i.test(name) }),
};

/** Globs are matched on Cursor's servers, so this takes any stretch of the path that fits. */
export function globMatcher(globs: readonly string[]): (relative: string) => boolean {
  const bare = globs.map((glob) => glob.replace(/(?<=^|[{,])\.?\/|\/(?=$|[,}])/g, ''));
  const fits = anyTest(
    [...new Set([...globs, ...bare])].map((glob) => globTest(glob, { nonegate: true })),
  );
  return (relative) => {
    const names = relative.split('/');
    return names.some((_, from) =>
      names.slice(from).some((__, more) => fits(names.slice(from, from + more + 1).join('/'))),
    );
  };
}

export function ruleSource(session: Session, folder: string): Source {
  const root = paths.join(folder, '.cursor', 'rules');
  return { kind: 'rule', root, finder: RULES, read: (file) => ruleOf(session, file, folder) };
}

function ruleOf(session: Session, file: SourceFile, base: string): Part {
  const mdc = mdcOf(file);
  const part = filePart(session, file, bodyFrom(file, mdc?.bodyStart ?? 0).trim());
  if (paths.basename(file.path) === 'RULE.md') {
    const reason = msg('The docs do not say what becomes of `{0}`.', 'RULE.md');
    return { ...part, status: 'not-modelled', reason };
  }
  if (!file.path.endsWith('.mdc')) return misnamedRule(session, file, '.mdc');
  if (!mdc) return { ...part, status: 'dropped', causes: [withoutBlock(file)] };
  if (valueOf(file, 'alwaysApply')?.text === 'true') return part;
  const waiting = { ...part, causes: [...(part.causes ?? []), ...nearlyAlways(file)] };
  const globs = globsOf(file);
  if (globs.length > 0) return { ...waiting, ...waitingFor(base, globs) };
  const isDescribed = !!valueOf(file, 'description')?.text.replace(/["'\s]/g, '');
  const reason = isDescribed
    ? msg('The model is told its description, and may ask for it.')
    : msg('It is sent only when the user mentions it with `@`.');
  const unscoped = otherScopeKey(file, msg('never attach this file'), 'globs');
  const isMeant = isDescribed || unscoped.length + waiting.causes.length > 0;
  const causes = [...waiting.causes, ...unscoped, ...(isMeant ? [] : [neverChosen(file)])];
  return { ...waiting, status: 'on-demand', reason, causes };
}

function neverChosen(file: SourceFile): Cause {
  const always = valueOf(file, 'alwaysApply');
  return warning(
    'scope',
    file.firstLine(),
    msg('send this rule only when the user mentions it with `@`'),
    msg('It has no `description`, no `globs` and no `alwaysApply: true`.'),
    {
      advice: msg('Set one of them.'),
      fixes: always?.text ? [changeTo(file.at(always.at), 'true', 'alwaysApply: true')] : [],
    },
  );
}

function globsOf(file: SourceFile): string[] {
  const written = (valueOf(file, 'globs')?.text ?? '')
    .replace(/^\[(.*)\]$/s, '$1')
    .replace(/^[ \t]*- /gm, ',');
  return splitAtCommas(written.replace(/["']/g, '')).filter((glob) => glob !== 'null');
}

function withoutBlock(file: SourceFile): Cause {
  const effect = msg('skip this file');
  if (/^\s*---/.test(file.text)) {
    return warning('scope', file.firstLine(), effect, msg('The frontmatter is never closed.'), {
      advice: msg('End it with a line of `---`.'),
    });
  }
  const block = ['---', 'alwaysApply: true', '---', ''].join(file.eol);
  const title = t('Add {0}', '`alwaysApply: true`');
  return warning('scope', file.firstLine(), effect, msg('It has no frontmatter.'), {
    advice: msg('Start the file with `---`, `alwaysApply: true` and `---`.'),
    fixes: [replacing(title, file.at({ start: 0, end: 0 }), block)],
  });
}

function nearlyAlways(file: SourceFile): Cause[] {
  const value = valueOf(file, 'alwaysApply');
  if (!value || !/^["']?(?:true|yes)["']?$/i.test(value.text)) return [];
  const at = file.at(value.at);
  const reason = msg('Only a bare `true` counts, and `{0}` does not.', excerpt(value.text));
  return [
    warning('scope', at, msg('not send this rule with every request'), reason, {
      fixes: [changeTo(at, 'true')],
    }),
  ];
}
