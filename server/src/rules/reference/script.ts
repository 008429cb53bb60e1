import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t, type Message } from '../../i18n';
import type { Report } from '../../model/finding';
import { manifestOf } from '../../syntax/manifest';
import { Certainty, mentionsOf, type Mention, type ScriptMention } from '../../syntax/mentions';
import { slipsOrLonger } from '../../syntax/nearest';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { isForOthers, proseOf, staleReport, withinLimit } from '../shared/prose';

const MAKEFILES = ['Makefile', 'makefile', 'GNUmakefile'];
const JUSTFILES = ['justfile', 'Justfile', '.justfile'];
/** Programs that are not named as their packages are. */
const PROGRAMS = /^(?:tsc|tsgo|tsserver|ng|sb|ncu|run-[ps]|npx|bunx|pnpm|yarn|bun)$/;
const PLACEHOLDER =
  /^(?:@[\w-]+\/)?(?:my-|your-|some-|foo|bar|x+$|(?:package|pkg|workspace|name)(?:[-_]?name)?$)/i;

export const referenceScript: Rule = {
  id: 'reference/script',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile('AGENTS.md', 'Run `npm run tests` first.', 'Run `npm run test` first.', {
    'package.json': '{"scripts": {"test": "vitest"}}',
  }),
  explain: () => ({
    what: t(
      'A command names a package script, a package of the workspace, a make target or a just recipe that does not exist.',
    ),
    why: t(
      'The model runs it, and it fails. Unless the command picks a package or a folder, any package or Makefile of the project may have it.',
    ),
    fix: t('Name the one that exists.'),
  }),
  check(context) {
    const file = proseOf(context);
    const hasScripts = (): boolean =>
      ['package.json', ...MAKEFILES, ...JUSTFILES].some(
        (name) => context.foldersWith(name).length > 0,
      );
    if (!file || isForOthers(context) || !hasScripts()) return [];
    const report = (mention: Mention, fault: Message, known: Iterable<string>): Report[] => {
      const { words, certainty, target } = mention;
      if (
        words.isExample ||
        words.isNegated ||
        words.allowsAbsence ||
        certainty < Certainty.possible
      )
        return [];
      const meant = slipsOrLonger(target, known);
      return [
        staleReport(context, file.at(mention), fault, meant, msg('Name the one that exists.')),
      ];
    };
    return [
      ...withinLimit(context, mentionsOf(file, 'pickedPackage')).flatMap((mention) => {
        const known = packagesWithout(context, mention.target);
        const fault = msg('The workspace has no package `{0}`.', mention.target);
        return known ? report(mention, fault, known) : [];
      }),
      ...withinLimit(context, mentionsOf(file, 'script')).flatMap((mention) => {
        const { namesFor, fault } = RUNNERS[mention.program] ?? PACKAGE_MANAGER;
        const known = namesFor(context, mention);
        return !known || known.has(mention.target) ? [] : report(mention, fault(mention), known);
      }),
    ];
  },
};

interface Runner {
  /** Nothing where it cannot be known. */
  namesFor(context: RuleContext, mention: ScriptMention): Set<string> | undefined;
  fault(mention: ScriptMention): Message;
}

const PACKAGE_MANAGER: Runner = {
  namesFor: scriptsFor,
  fault: ({ target, within }) =>
    within === undefined
      ? msg('There is no package script `{0}`.', target)
      : msg('The package `{0}` has no script `{1}`.', within, target),
};

const RUNNERS: Readonly<Record<string, Runner>> = {
  make: {
    namesFor: targetsFor,
    fault: ({ target }) => msg('There is no make target `{0}`.', target),
  },
  just: {
    namesFor: recipesFor,
    fault: ({ target }) => msg('There is no just recipe `{0}`.', target),
  },
};

function filesNamed({ files, foldersWith }: RuleContext, names: readonly string[]): SourceFile[] {
  return names
    .flatMap((name) => foldersWith(name).map((folder) => paths.child(folder, name)))
    .flatMap((path) => files.tryRead(path) ?? []);
}

function filesFor(
  context: RuleContext,
  names: readonly string[],
  within: string | undefined,
): SourceFile[] {
  const all = filesNamed(context, names);
  if (within === undefined) return all;
  const folders = context.bases().map((base) => paths.resolve(base, within));
  // pnpm lets a filter leave out the scope.
  const isNamed = ({ name = '' }): boolean => name === within || name.endsWith(`/${within}`);
  return all.filter(
    (each) => folders.includes(paths.dirname(each.path)) || isNamed(manifestOf(each)),
  );
}

/** The names of a workspace's packages, if this plain name is none of them. */
function packagesWithout(context: RuleContext, name: string): string[] | undefined {
  if (!/^(?:@[\w.-]+\/)?\w[\w-]*$/.test(name) || PLACEHOLDER.test(name)) return undefined;
  const all = filesNamed(context, ['package.json']);
  const isThere =
    filesFor(context, ['package.json'], name).length > 0 ||
    context.bases().some((base) => context.files.exists(paths.resolve(base, name)));
  return isThere || all.length < 2 ? undefined : all.flatMap((each) => manifestOf(each).name ?? []);
}

function scriptsFor(context: RuleContext, mention: ScriptMention): Set<string> | undefined {
  const { within, target, program, isRun } = mention;
  const near = context
    .bases()
    .flatMap((base) => context.files.tryRead(paths.child(base, 'package.json')) ?? []);
  if (within === undefined && near.some((each) => manifestOf(each).scripts.includes(target)))
    return undefined;
  const manifests = filesFor(context, ['package.json'], within);
  const all = new Set(manifests.flatMap((each) => manifestOf(each).scripts));
  if (all.has(target) || (within === undefined ? all.size : manifests.length) === 0)
    return undefined;
  const runsScriptsOnly = program === 'npm' || (program === 'pnpm' && isRun);
  if (!runsScriptsOnly && mayBeProgram(context, [...near, ...manifests], target)) return undefined;
  const wasScript = (): boolean =>
    context.formerManifests().manifests.some(({ scripts }) => scripts.includes(target));
  return isRun || within !== undefined || wasScript() ? all : undefined;
}

/** Whether a dependency may have installed a program of this name. */
function mayBeProgram(
  { files }: RuleContext,
  manifests: readonly SourceFile[],
  word: string,
): boolean {
  const provides = ({ name }: { name: string }): boolean =>
    name
      .split(/[@/]/)
      .some((part) => part !== 'test' && [part, part.replace(/(?:-cli|js|s)$/, '')].includes(word));
  return (
    PROGRAMS.test(word) ||
    manifests.some(
      (each) =>
        manifestOf(each).dependencies.some(provides) ||
        files.exists(paths.join(paths.dirname(each.path), 'node_modules', '.bin', word)),
    )
  );
}

function recipesFor(context: RuleContext): Set<string> | undefined {
  const texts = filesNamed(context, JUSTFILES).map(({ text }) => text);
  if (texts.length === 0 || texts.some((text) => /^(?:import|mod)\b/m.test(text))) return undefined;
  const recipes = texts.flatMap((text) => [...text.matchAll(/^(?:@|alias )?([\w-]+).*:/gm)]);
  return new Set(recipes.map(([, name = '']) => name));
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
