import type { Cause, Link } from '../../model/cause';
import { itemsOf, scalarOf, valueAt, type DataNode } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Machine, Session } from '../../model/harness';
import { expandPath } from '../../files/search';
import { isAbsent, unreadableCause } from '../../model/unreadable';

const parsed = perFile((file) => parseYaml(file.text));

export function homeOf({ env, home }: Machine): string {
  return expandPath(env.HERMES_HOME?.trim() || '.hermes', home, home);
}

/** config.yaml in the home. Hermes starts with its defaults if it cannot read it. */
export class Config {
  readonly file?: SourceFile;
  readonly causes: readonly Cause[] = [];
  private readonly root?: DataNode;

  constructor(private readonly session: Session) {
    const path = paths.child(homeOf(session), 'config.yaml');
    const file = session.files.read(path);
    if (file.fault) {
      if (!isAbsent(file)) this.causes = [unreadableCause(path, file)];
      return;
    }
    this.file = file;
    const { root, faults } = parsed(file);
    const fault = faults.find(({ kind }) => kind !== 'duplicate-key');
    if (!fault) {
      this.root = root;
      return;
    }
    const effect = t('ignore this file and use its defaults');
    const reason = t('It is not valid YAML. {0}', fault.message);
    this.causes = [{ code: 'config', at: file.at(fault), severity: 'warning', effect, reason }];
  }

  positiveNumber(...keys: string[]): { value: number; link?: Link } | undefined {
    const node = valueAt(this.root, ...keys);
    const value = scalarOf(node);
    if (!node || typeof value !== 'number' || value < 1) return undefined;
    return { value: Math.floor(value), link: this.linkTo(node, keys) };
  }

  /** The items of a list. One value stands for a list of one. */
  strings(...keys: string[]): { value: string; link?: Link }[] {
    const node = valueAt(this.root, ...keys);
    return (node?.kind === 'scalar' ? [node] : itemsOf(node)).flatMap((item) => {
      const value = item.kind === 'scalar' && item.value !== null ? item.typed.trim() : '';
      return value ? { value, link: this.linkTo(item, keys) } : [];
    });
  }

  /** With `$NAME`, `${NAME}` and `~` filled in, and taken from the home if relative. */
  folders(...keys: string[]): string[] {
    const { env, home } = this.session;
    return this.strings(...keys).map(({ value }) => {
      const filled = value.replace(
        /\$(?:\w+|\{\w+\})/g,
        (use) => env[use.replace(/\W/g, '')] ?? use,
      );
      return expandPath(filled, homeOf(this.session), home);
    });
  }

  private linkTo(node: DataNode, keys: string[]): Link | undefined {
    const { file, session } = this;
    if (!file) return undefined;
    return {
      at: file.at(node),
      label: t('`{0}` in {1}', keys.join('.'), paths.display(file.path, session)),
    };
  }
}
