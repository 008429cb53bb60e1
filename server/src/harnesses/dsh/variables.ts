// `{{name}}` in a persona. There is no escape, and any other use of the braces fails the turn.
import { LIMITS } from '../../files/limits';
import type { Location } from '../../files/source-file';
import { excerpt, listOf, msg, t, type Message } from '../../i18n';
import type { Input } from '../../model/assembly';
import { changeTo, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import { valued } from '../../model/values';
import { stringOf } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import type { Composition } from './composition';
import { has, SINCE } from './releases';
import { MODEL_ROWS, shippedModel } from './shipped';

export function variablesOf(session: Session, { profile, models, release }: Composition): Input[] {
  const fromConfig = (name: 'provider' | 'model'): Omit<Input, 'isSwitch'> => {
    const setting = models?.all(name).findLast(({ node }) => stringOf(node) !== undefined);
    const declaration = setting?.link?.at;
    const origin = declaration ? `\`${MODEL_ROWS[profile]}\`` : t('the shipped default');
    return {
      name,
      value: stringOf(setting?.node) ?? shippedModel(release)[name],
      origin,
      declaration,
    };
  };
  const cwd = { name: 'cwd', value: session.cwd, origin: t('the working folder') };
  const all = [
    fromConfig('provider'),
    fromConfig('model'),
    ...(has(release, 'sharedHome') ? [] : [cwd]),
  ];
  return all.map((input) => {
    const value = session.variables.get(input.name);
    return value === undefined
      ? { ...input, isSwitch: false }
      : {
          name: input.name,
          ...valued(value),
          origin: t('given for this preview'),
          isSwitch: false,
        };
  });
}

/** The text with its variables filled in, and a cause for each pair of braces that is not one. */
export function interpolate(
  template: MappedText,
  inputs: readonly Input[],
): { text: MappedText; causes: Cause[] } {
  const causes: Cause[] = [];
  const lastClose = template.text.lastIndexOf('}}');
  const text = template.replace(/\{\{\{+[^{}]*\}*|\{\{(?:([^{}]*)\}\})?/g, (match) => {
    const [whole, name] = match;
    const end = match.index + whole.length;
    const input = inputs.find((each) => each.name === name);
    const at = template.locate(match.index, end);
    if (input) {
      const { value = '', origin = '', declaration } = input;
      const use = { name: input.name, origin, declaration };
      return at ? MappedText.standingFor(value, at, use) : value;
    }
    const isClosed = lastClose >= match.index + 2;
    if (at && isClosed && causes.length < LIMITS.findingsPerRule) {
      causes.push(badReference(at, whole, name, inputs));
    }
    return whole;
  });
  return { text, causes };
}

function badReference(
  at: Location,
  whole: string,
  name: string | undefined,
  inputs: readonly Input[],
): Cause {
  const names = inputs.map((input) => input.name);
  const typed = (name ?? whole.replace(/[{}]/g, '')).trim();
  const meant = nearest(typed, names, typed.length > 3 ? 2 : 1);
  const known = listOf(names.map((each) => `\`{{${each}}}\``));
  let reason = msg('`{0}` is not a known variable.', excerpt(whole));
  if (name === undefined) {
    reason = msg('These braces do not form a variable, and there is no escape for them.');
  } else if (name === 'cwd') {
    reason = cwdIsGone();
  } else if (names.includes(typed)) {
    reason = msg('`{0}` has spaces inside its braces.', excerpt(whole));
  }
  const advice = msg('The variables are {0}.', known);
  const fixes = meant ? [changeTo(at, `{{${meant}}}`)] : [];
  const effect = msg('fail every turn');
  return { code: 'undefined-variable', at, severity: 'error', effect, reason, advice, fixes };
}

export function cwdIsGone(): Message {
  return msg(
    'From {0} on there is no `{{cwd}}`: the context names the working folder.',
    SINCE.sharedHome,
  );
}
