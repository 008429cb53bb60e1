import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { fieldsOf, stringOf, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { Certainty, mentionsOf, type ScriptMention } from '../../syntax/mentions';
import { slipsOrLonger } from '../../syntax/nearest';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { isForOthers, proseOf, staleReport } from '../shared/prose';

const MAKEFILES = ['Makefile', 'makefile', 'GNUmakefile'];

export const referenceScript: Rule = {
  id: 'reference/script',
  severities: ['warning'],
  readsProject: true,
  example: inFile('AGENTS.md', 'Run `npm run tests` first.', 'Run `npm run test` first.', {
    'package.json': '{"scripts": {"test": "vitest"}}',
  }),
  explain: () => ({
    what: t('A command names a package script or a make target that does not exist.'),
    why: t(
      'The model runs it, and it fails. Unless the command picks a package or a folder, any package or Makefile of the project may have it.',
    ),
    fix: t('Name the one that exists.'),
  }),
  check(context) {
    const file = proseOf(context);
    const hasScripts = (): boolean =>
      ['package.json', ...MAKEFILES].some((name) => context.foldersWith(name).length > 0);
    if (!file || isForOthers(context) || !hasScripts()) return [];
    return mentionsOf(file, 'script').flatMap((mention): Report[] => {
      const { target: name, program } = mention;
      const known =
        program === 'make' ? targetsFor(context, mention) : scriptsFor(context, mention);
      if (!known || known.has(name) || mention.isHedged || mention.certainty < Certainty.possible)
        return [];
      const meant = slipsOrLonger(name, known);
      const at = file.at(mention);
      const fault =
        program === 'make'
          ? msg('There is no make target `{0}`.', name)
          : msg('There is no package script `{0}`.', name);
      return [staleReport(context, at, fault, meant, msg('Name the one that exists.'))];
    });
  },
};

const packageOf = perFile(({ text }) => {
  const { root } = parseJson(text);
  const scripts = fieldsOf(valueAt(root, 'scripts')).map(({ name }) => name);
  return { name: stringOf(valueAt(root, 'name')), scripts };
});

function filesFor(
  context: RuleContext,
  names: readonly string[],
  within: string | undefined,
): SourceFile[] {
  const all = names
    .flatMap((name) => context.foldersWith(name).map((folder) => paths.child(folder, name)))
    .flatMap((path) => context.files.tryRead(path) ?? []);
  const wanted = within?.replace(/^["']|["']$/g, '');
  if (wanted === undefined) return all;
  const folders = context.bases().map((base) => paths.resolve(base, wanted));
  return all.filter(
    (each) =>
      folders.includes(paths.dirname(each.path)) ||
      (each.path.endsWith('.json') && packageOf(each).name === wanted),
  );
}

/** Nothing where it cannot be known. */
function scriptsFor(
  context: RuleContext,
  { within, target }: ScriptMention,
): Set<string> | undefined {
  const near = context
    .bases()
    .flatMap((base) => context.files.tryRead(paths.child(base, 'package.json')) ?? []);
  if (within === undefined && near.some((each) => packageOf(each).scripts.includes(target)))
    return undefined;
  const manifests = filesFor(context, ['package.json'], within);
  const all = new Set(manifests.flatMap((each) => packageOf(each).scripts));
  return all.size > 0 ? all : undefined;
}

function targetsFor(context: RuleContext, { within }: ScriptMention): Set<string> | undefined {
  const queue = new Set(filesFor(context, MAKEFILES, within));
  const targets = new Set<string>();
  for (const { text, path } of queue) {
    for (const [, names = ''] of text.matchAll(/^([^\s#:=][^#:=\n]*)::?(?![:=])/gm)) {
      // A pattern or a variable may stand for any target.
      if (/(?:^|\s)(?:[\w-]*%|\$[({]\w+[)}])(?:\s|$)/.test(names)) return undefined;
      for (const name of names.trim().split(/\s+/)) targets.add(name);
    }
    for (const [, names = ''] of text.matchAll(/^-?s?include (.+)/gm)) {
      for (const name of names
        .trim()
        .split(/\s+/)
        .filter((each) => !/\.env|\.d$/.test(each))) {
        const included = context.files.tryRead(paths.resolve(paths.dirname(path), name));
        if (!included) return undefined;
        queue.add(included);
      }
    }
  }
  return queue.size > 0 ? targets : undefined;
}
