import { LIMITS } from '../../files/limits';
import { excerpt, msg, t } from '../../i18n';
import type { Fix } from '../../model/cause';
import type { Report } from '../../model/finding';
import { BUILT_INS } from '../../prompt/built-ins';
import { promptOf, type Prompt } from '../../prompt/prompt';
import type { PromptSource } from '../../prompt/sources';
import { usedNamesOf } from '../../prompt/variable-causes';
import { declarationEdit } from '../../prompt/variable-fixes';
import { BRACKETS, findLeftovers, type Leftover } from '../../syntax/prompt';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';

export const templateLeftover: Rule = {
  id: 'template/leftover',
  severities: ['warning'],
  example: inFile(
    'trip.system.md',
    'The traveller is in ${city}.',
    `${withFields('variables: { city: }')}The traveller is in <<city>>.`,
  ),
  explain: () => ({
    what: t(
      'The prose of a prompt file holds a placeholder from code: `${name}`, a tag such as `{% if %}`, or `{name}` for a declared variable.',
    ),
    why: t('It is not filled in, so the model reads the brackets.'),
    fix: t(
      'Write `<<name>>` and declare it. Turn a tag into a section with `when`, or into a list. If it is meant as text, put it in a code span.',
    ),
  }),
  check({ path, form, renderers, losses }) {
    // A harness may fill these in itself, in a skill that is also a template.
    const [run] = form === 'template' ? renderers : [];
    const prompt = run && promptOf(run.session);
    const source = prompt?.sources.all.find(({ file }) => file.path === path);
    if (!run || !prompt || !source || prompt.sources.hasBrokenHeader) return [];
    const leftovers = findLeftovers(source, prompt.declared);
    const fixes = conversionOf(leftovers, source, prompt, run.session.isTemplate(path));
    const malformed = losses.filter(({ cause }) => cause.code === 'malformed-placeholder');
    const reported = new Set(malformed.map(({ cause }) => cause.at.start));
    return leftovers
      .filter(({ start }) => !reported.has(start))
      .slice(0, LIMITS.findingsPerRule)
      .map(({ name, ...range }): Report => {
        const typed = excerpt(source.file.text.slice(range.start, range.end));
        const message = name
          ? msg(
              '`{0}` is not filled in, so the model reads it as it is. Write `{1}`.',
              typed,
              placeholderOf(name, source),
            )
          : msg(
              '`{0}` is not run, so the model reads it as it is. Work the value out in your program, or use a list or a section with `when`.',
              typed,
            );
        const at = source.file.at(range);
        return {
          at,
          severity: 'warning',
          message,
          harnesses: ['prompt'],
          fixes: name ? fixes : [],
        };
      });
  },
};

function placeholderOf(name: string, { header }: PromptSource): string {
  return BRACKETS[header.style].join(name);
}

/** One fix for the whole file. A template needs no declarations. */
function conversionOf(
  leftovers: readonly Leftover[],
  source: PromptSource,
  prompt: Prompt,
  isTemplate: boolean,
): Fix[] {
  const edits = leftovers.flatMap(({ name, ...range }) =>
    name ? { ...source.file.at(range), text: placeholderOf(name, source) } : [],
  );
  // To declare a built-in variable that is in use would take its value away.
  const known = new Set([
    ...prompt.declared,
    ...[...usedNamesOf(prompt)].filter((name) => BUILT_INS.has(name)),
  ]);
  const names = new Set(leftovers.flatMap(({ name }) => (name && !known.has(name) ? name : [])));
  const title = t('Turn all placeholders of this file into variables');
  if (isTemplate || names.size === 0) return [{ title, safe: false, edits }];
  const declaration = declarationEdit(source, [...names]);
  const [first, ...others] = edits;
  if (!declaration || !first) return [];
  // An editor may put two edits at one place in either order.
  const head =
    first.start === declaration.start
      ? [{ ...first, text: declaration.text + first.text }]
      : [declaration, first];
  return [{ title, safe: false, edits: [...head, ...others] }];
}
