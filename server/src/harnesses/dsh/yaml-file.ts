import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { moving } from '../../model/cause';
import type { Release } from '../../model/release';
import type { Session } from '../../model/session';
import type { DataFault, DataNode } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';
import type { Notes } from '../kit/notes';
import { Settings, type SettingsFormat } from '../kit/settings';
import { resolved, type Scope } from './expressions';

/** A file of dsh's that is being read. */
export interface YamlFile {
  readonly file: SourceFile;
  readonly root?: DataNode;
  readonly notes: Notes;
  readonly release: Release;
  /** Where its rows run. */
  readonly kind: 'profile' | 'preset';
}

export const treeOf = perFile((file) => FORMAT.parse(file));

const FORMAT: SettingsFormat = {
  passesOver: ['missing', 'broken-link'],
  parse({ text }) {
    const { root, faults } = parseYaml(text);
    const worded = (fault: DataFault): DataFault =>
      fault.kind === 'limit'
        ? fault
        : { ...fault, message: msg('This file is not valid YAML. {0}', fault.message) };
    return { root, faults: faults.slice(0, 1).map(worded) };
  },
};

/** Nothing if it is missing or broken; broken, it stops dsh. */
export function readYaml(
  session: Session,
  path: string,
  scope: Scope,
  notes: Notes,
  kind: YamlFile['kind'] = 'profile',
): YamlFile | undefined {
  const other = path.replace(/\.ya?ml$/, (ending) => (ending === '.yml' ? '.yaml' : '.yml'));
  const misnamed = session.files.exists(path) ? undefined : session.files.tryRead(other);
  if (misnamed) {
    const name = paths.basename(path);

    notes.warn(
      misnamed.firstLine(),
      msg('never read this file'),
      msg('Its name must be `{0}`.', name),
      {
        fixes: [moving(t('Rename to `{0}`', name), other, path)],
      },
    );
  }
  const [{ file, root } = {}] = new Settings(session, FORMAT, notes).read(path);
  if (!file || notes.refusals.some(({ at }) => at?.path === path)) return undefined;
  return { file, root: root && resolved(root, scope), notes, release: session.release, kind };
}
