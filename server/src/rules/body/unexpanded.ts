import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { excerpt, joined, listOf, msg, t } from '../../i18n';
import { distinctBy, groupBy, type Group } from '../../lists';
import { isEntry } from '../../model/assembly';
import type { Report } from '../../model/finding';
import type { Assembler } from '../../model/harness';
import { idsOf, isRecorded, titlesOf, type Fate } from '../../model/run';
import { Certainty, mentionsOf, type Placeholder } from '../../syntax/mentions';
import { TIDES_SKILL } from '../example';
import type { Rule, RuleContext } from '../rule';

/** Such as `.claude-plugin` or `.github/plugin`. */
const MANIFEST_FOLDER = /[\\/]\.[\w-]+(?:[\\/]plugins?)?$/;
const COMMAND = '!`';
const SKILL = '.claude/skills/tides/SKILL.md';
const SCRIPT = { '.claude/skills/tides/tide.sh': 'date' };

/** A placeholder, with the runs that send it as it is. */
interface Literal {
  readonly placeholder: Placeholder;
  readonly fates: readonly Fate[];
  /** The manifest, where these runs only install a plugin that was written for a harness which fills it in. */
  readonly borrowed?: string;
  /** Whether it lies in the own folder of a harness that fills it in, such as `.claude`. */
  readonly isAtHome: boolean;
}

export const bodyUnexpanded: Rule = {
  id: 'body/unexpanded',
  severities: ['warning', 'info'],
  readsProject: true,
  example: {
    bad: { ...SCRIPT, [SKILL]: `${TIDES_SKILL}Run \`sh $CLAUDE_SKILL_DIR/tide.sh\`.` },
    good: { ...SCRIPT, [SKILL]: `${TIDES_SKILL}Run \`sh \${CLAUDE_SKILL_DIR}/tide.sh\`.` },
  },
  explain: () => ({
    what: t(
      'A skill, command or subagent has a variable or an inline command that the harness does not fill in.',
    ),
    why: t(
      "The model receives it as it is written, and a shell takes an unknown variable for empty. Where a harness only installs another's plugin, the manifest gets one piece of advice.",
    ),
    fix: t('Use the form that the harness fills in, or say it in words.'),
  }),
  check(context) {
    const { file, form, fates } = context;
    if (!file) return [];
    if (form === 'settings') return ofManifest(context, file);
    const own = literalsIn(context, file, fates).filter(({ borrowed }) => !borrowed);
    return groupBy(own, ({ placeholder }) => formOf(placeholder)).map((same) =>
      reportOf(file, same),
    );
  },
};

function literalsIn(context: RuleContext, file: SourceFile, all: readonly Fate[]): Literal[] {
  const fates = distinctBy(
    all
      .filter(isRecorded)
      .filter(({ part }) => isEntry(part) && part.status !== 'dropped' && part.skill),
    ({ harness }) => harness,
  );
  const placeholders = (fates.length > 0 ? mentionsOf(file, 'placeholder') : []).filter(
    (each) => leadsToFile(context, file, fates, each) && each.certainty >= Certainty.likely,
  );
  return placeholders.flatMap((placeholder): Literal[] => {
    const filling = fates.filter((fate) => fills(fate, formOf(placeholder)));
    const theirs = filling.map(manifestOf);
    const isAtHome = filling.some(({ harness }) => isInFolderOf(context, harness, file));
    // Where it works for one, a harness that is only assumed is no reason to change it.
    const losers = fates
      .filter((fate) => !filling.includes(fate))
      .filter(
        ({ harness }) => filling.length === 0 || context.inUse.some((each) => each === harness),
      );
    return groupBy(losers, (fate) => theirs.includes(manifestOf(fate)) && manifestOf(fate)).map(
      (same) => ({
        placeholder,
        fates: same,
        isAtHome,
        borrowed: theirs.find((each) => each === manifestOf(same[0])),
      }),
    );
  });
}

function isInFolderOf({ root, harnesses }: RuleContext, own: Assembler, file: SourceFile): boolean {
  const folders = paths.relativePosix(root, file.path).split('/');
  return folders.some((name) => {
    const marked = harnesses.filter((harness) => harness.isMarkedBy(new Set([name])));
    return marked.length === 1 && marked[0] === own;
  });
}

function formOf({ target }: Placeholder): string {
  return target.startsWith('!') ? COMMAND : target;
}

function fills({ harness, session, part }: Fate, form: string): boolean {
  return harness.placeholdersOf?.(session, part).includes(form) ?? false;
}

function manifestOf({ part }: Fate): string | undefined {
  return part.mount?.plugin?.manifest;
}

/** A variable for a folder is in use, and no example, where the path after it is there. */
function leadsToFile(
  { files }: RuleContext,
  file: SourceFile,
  fates: readonly Fate[],
  { path }: Placeholder,
): boolean {
  const folder = paths.dirname(file.path);
  const plugins = fates.flatMap(({ part }) => part.mount?.plugin?.folder ?? []);
  const bases = [...paths.ancestors(folder).slice(0, 3), ...plugins];
  return path === undefined || bases.some((base) => files.exists(paths.resolve(base, path)));
}

function reportOf(file: SourceFile, same: Group<Literal>): Report {
  const { placeholder, fates, isAtHome } = same[0];
  const { target, path } = placeholder;
  const meant = otherFormsOf(target).find((form) => fates.every((fate) => fills(fate, form)));
  const edits = same.map((each) => ({ ...file.at(each.placeholder), text: meant ?? '' }));
  const inWords = path
    ? msg("Give the path from the file's own folder.")
    : msg('Say in words what the model is to use or to run.');
  return {
    at: file.at(placeholder),
    severity: isAtHome ? 'info' : 'warning',
    harnesses: idsOf(fates),
    message: joined(
      target.startsWith('!')
        ? msg('{0} will send this command as text, and not run it.', titlesOf(fates))
        : msg('{0} will send `{1}` as it is written.', titlesOf(fates), excerpt(target)),
      meant ? msg('Write `{0}`.', meant) : inWords,
    ),
    fixes: meant ? [{ title: t('Change to `{0}`', meant), safe: false, edits }] : [],
  };
}

function otherFormsOf(typed: string): string[] {
  if (typed.startsWith('!')) return [];
  if (/args|ARGUMENTS/.test(typed)) return ['$ARGUMENTS', '{{args}}'];
  return typed.includes('SKILL_DIR')
    ? ['${CLAUDE_SKILL_DIR}', '${HERMES_SKILL_DIR}']
    : ['${CLAUDE_PLUGIN_ROOT}'];
}

/** One piece of advice for each plugin that the manifest declares. */
function ofManifest(context: RuleContext, manifest: SourceFile): Report[] {
  if (!manifest.path.endsWith('.json')) return [];
  const top = paths
    .ancestors(manifest.path)
    .find((each, depth) => depth > 0 && !MANIFEST_FOLDER.test(each));
  const literals = context.callables().flatMap(({ path, plugin }) => {
    const isOwn = plugin !== undefined && paths.isWithin(top ?? context.root, path);
    const file = isOwn ? context.files.tryRead(path) : undefined;
    if (!file || mentionsOf(file, 'placeholder').length === 0) return [];
    return literalsIn(context, file, context.fatesOf(path))
      .filter(({ borrowed }) => borrowed === manifest.path)
      .map((literal) => ({ ...literal, file, plugin }));
  });
  return groupBy(literals, ({ plugin }) => plugin).map((same) => {
    const fates = same.flatMap((each) => each.fates);
    const forms = new Set(
      same.map(({ placeholder: { target } }) =>
        target.startsWith('!') ? '`` !`…` ``' : `\`${target}\``,
      ),
    );
    const places = distinctBy(same, ({ file }) => file);
    return {
      at: manifest.firstLine(),
      severity: 'info',
      harnesses: idsOf(fates),
      message: joined(
        msg(
          '{0} can install the plugin `{1}`, and will not fill in {2} in {3} files.',
          titlesOf(fates),
          same[0].plugin ?? '',
          listOf([...forms]),
          places.length,
        ),
        msg('If it is to work there too, use relative paths and plain words.'),
      ),
      related: places.map(({ file, placeholder }) => ({
        at: file.at(placeholder),
        label: excerpt(placeholder.target),
      })),
    };
  });
}
