import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { perSession, type Machine } from '../../model/session';
import { parseJson } from '../../syntax/json';
import { asObject, Settings, type SettingsFormat } from '../kit/settings';

const FORMAT: SettingsFormat = {
  parse: (file) => asObject(file, parseJson(file.text, { comments: true })),
  outcome: () => ({ severity: 'error', effect: msg('ignore every setting in this file') }),
};

export function homeOf({ home, env }: Machine): string {
  return paths.resolve(home, env.QWEN_HOME || '.qwen');
}

export const configOf = perSession((session) =>
  new Settings(session, FORMAT).load(
    paths.child(homeOf(session), 'settings.json'),
    paths.join(session.cwd, '.qwen', 'settings.json'),
  ),
);
