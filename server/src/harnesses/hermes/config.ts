import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { msg } from '../../i18n';
import { perSession, type Session } from '../../model/session';
import { parseYaml } from '../../syntax/yaml';
import type { Setting } from '../kit/layers';
import { Settings, type SettingsFormat } from '../kit/settings';
import { warns } from '../kit/skill-causes';
import { profileOf } from './profiles';

const FORMAT: SettingsFormat = {
  parse({ text }) {
    const { root, faults } = parseYaml(text);
    const fault = faults.find(({ kind }) => kind !== 'duplicate-key');
    return {
      root,
      faults: fault ? [{ ...fault, message: msg('It is not valid YAML. {0}', fault.message) }] : [],
    };
  },
  outcome: () => warns(msg('ignore this file and use its defaults')),
};

export const configOf = perSession((session) => {
  const { folder, notes } = profileOf(session);
  return new Settings(session, FORMAT, notes.copy()).load(paths.child(folder, 'config.yaml'));
});

export function wordOf({ node }: Setting): string {
  return node.kind === 'scalar' && node.value !== null ? node.typed.trim() : '';
}

/** A list under `skills`, with `$NAME`, `${NAME}` and `~` filled in, and taken from the home. */
export function foldersIn(session: Session, key: string): string[] {
  const fill = (use: string): string => session.env[use.replace(/\W/g, '')] ?? use;
  const words = configOf(session).items('skills', key).map(wordOf).filter(Boolean);
  return words.map((word) =>
    expandPath(word.replace(/\$(?:\w+|\{\w+\})/g, fill), profileOf(session).folder, session.home),
  );
}
