import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { msg, t } from '../../i18n';
import type { Switch } from '../../model/parts';
import { perSession, type Session } from '../../model/session';
import { fieldsOf, scalarOf, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { checkoutOf } from '../kit/checkout';
import { Layers } from '../kit/layers';
import { isTrue, jsonAt, Settings, type SettingsFormat } from '../kit/settings';
import { MAP, NUMBER, oneOf, STRING, STRINGS, wholeNumber } from '../kit/shapes';
import { homeOf } from './places';

/** Either one starts Claude Code without the user's instructions and skills. */
export const BARE_MODES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

const FORMAT: SettingsFormat = {
  parse: ({ text }) => (text.trim() === '' ? { faults: [] } : parseJson(text)),
  shapes: {
    claudeMdExcludes: STRINGS,
    model: STRING,
    skillOverrides: MAP,
    'skillOverrides.*': oneOf('on', 'name-only', 'user-invocable-only', 'off'),
    skillListingMaxDescChars: wholeNumber(1),
    skillListingBudgetFraction: {
      fits: (node) => NUMBER.fits(node) && Math.ceil(Number(scalarOf(node))) === 1,
      words: () => t('a number above 0 and up to 1'),
    },
  },
  outcome: () => ({ severity: 'error', effect: msg('ignore every setting in this file') }),
};

/** The settings files of one start, and the variables, which their `env` can set. */
export class Config extends Settings {
  /** For settings that a project cannot make. */
  readonly user = new Layers([
    ...this.load(paths.join(homeOf(this.session), 'settings.json')).layers,
  ]);

  /** Empty for the default model. */
  get model(): string {
    const configured = this.variable('ANTHROPIC_MODEL') || this.string('model');
    return this.session.options.model ?? configured ?? '';
  }

  variable(name: string): string | undefined {
    const value = scalarOf(this.get('env', name)?.node);
    return value === undefined ? this.session.env[name] : String(value);
  }

  /** The first of these variables that is switched on, as the reason for a loss. */
  switchedOn(...names: string[]): Switch | undefined {
    const name = names.find((each) => isTrue(this.variable(each)));
    if (name === undefined) return undefined;
    return { reason: msg('`{0}` is set.', name), decidedBy: this.link('env', name) };
  }
}

export const configOf = perSession((session) => {
  const { main } = checkoutOf(session);
  const locals = [session.cwd, ...(main === session.home ? [] : [main])];
  return new Config(session, FORMAT).load(
    paths.join(session.cwd, '.claude', 'settings.json'),
    ...locals.map((folder) => paths.join(folder, '.claude', 'settings.local.json')),
  );
});

/** Whether the user has trusted this project, or allowed it to import files from outside the working folder. */
export function hasAccepted(
  session: Session,
  key: 'hasTrustDialogAccepted' | 'hasClaudeMdExternalIncludesApproved',
): boolean {
  const { files, home, env } = session;
  const path = paths.join(env.CLAUDE_CONFIG_DIR ? homeOf(session) : home, '.claude.json');
  return isApprovedIn(files, path, checkoutOf(session).main, key);
}

const isApprovedIn = query((files: Files, path: string, project: string, key: string): boolean => {
  return fieldsOf(valueAt(jsonAt(files, path), 'projects')).some(
    ({ name, value }) => paths.isSame(project, name) && scalarOf(valueAt(value, key)) === true,
  );
}, Object.is);
