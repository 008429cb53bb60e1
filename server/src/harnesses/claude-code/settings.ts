import type { Cause, Link } from '../../model/cause';
import {
  fieldsOf,
  itemsOf,
  scalarOf,
  stringOf,
  valueAt,
  type DataDocument,
  type DataNode,
} from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import * as paths from '../../files/paths';
import { perFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { isAbsent, unreadableCause } from '../../model/unreadable';
import { checkoutOf, homeOf } from './places';

export interface Setting {
  readonly node: DataNode;
  readonly link: Link;
}

const OVERRIDES = ['on', 'name-only', 'user-invocable-only', 'off'];

const isPositive = (node: DataNode): boolean =>
  typeof scalarOf(node) === 'number' && Number(scalarOf(node)) > 0;

/** The settings that Preamble reads. One bad value makes Claude Code ignore the whole file. */
const IS_VALID: Record<string, (node: DataNode) => boolean> = {
  claudeMdExcludes: (node) =>
    node.kind === 'list' && node.items.every((item) => stringOf(item) !== undefined),
  model: (node) => stringOf(node) !== undefined,
  skillOverrides: (node) =>
    node.kind === 'map' &&
    fieldsOf(node).every(({ value }) => OVERRIDES.includes(stringOf(value) ?? '')),
  skillListingBudgetFraction: (node) => isPositive(node) && Number(scalarOf(node)) <= 1,
  skillListingMaxDescChars: (node) => isPositive(node) && Number.isInteger(scalarOf(node)),
};

const documentOf = perFile((file): DataDocument => {
  if (file.text.trim() === '') return { faults: [] };
  const { root, faults } = parseJson(file.text);
  if (faults.length > 0) return { faults };
  const bad = Object.entries(IS_VALID).flatMap(([name, isValid]) => {
    const node = valueAt(root, name);
    if (!node || isValid(node)) return [];
    const message = t('`{0}` has a value that it cannot take.', name);
    return [{ kind: 'syntax' as const, message, start: node.start, end: node.end }];
  });
  return bad.length > 0 ? { faults: bad } : { root, faults };
});

/** The settings files of one start, and the variables, which their `env` can set. */
export class Settings {
  /** Weakest first. */
  readonly paths: readonly string[];

  constructor(private readonly session: Session) {
    const local = (folder: string): string => paths.join(folder, '.claude', 'settings.local.json');
    const { main } = checkoutOf(session);
    const all = [
      paths.join(homeOf(session), 'settings.json'),
      paths.join(session.cwd, '.claude', 'settings.json'),
      local(session.cwd),
      ...(main === session.home ? [] : [local(main)]),
    ];
    this.paths = [...new Set(all)].filter((path) => !isAbsent(session.files.read(path)));
  }

  get causes(): Cause[] {
    return this.paths.flatMap((path) => {
      const file = this.session.files.read(path);
      if (file.fault) return [unreadableCause(path, file)];
      return documentOf(file).faults.map((fault): Cause => ({
        code: fault.kind === 'limit' ? 'limit' : 'config',
        at: file.at(fault),
        severity: 'error',
        effect: t('ignore every setting in this file'),
        reason: fault.message,
      }));
    });
  }

  all(...names: string[]): Setting[] {
    return this.paths.flatMap((path) => this.inFile(path, names) ?? []);
  }

  /** The value in the strongest file that has one. */
  get(...names: string[]): Setting | undefined {
    return this.all(...names).at(-1);
  }

  /** For a setting that a project cannot make. */
  ofUser(...names: string[]): Setting | undefined {
    return this.inFile(paths.join(homeOf(this.session), 'settings.json'), names);
  }

  /** The items of a list, which the files add up. */
  items(...names: string[]): Setting[] {
    return this.all(...names).flatMap((list) =>
      itemsOf(list.node).map((node) => this.setting(list.link.at.path, node)),
    );
  }

  variable(name: string): string | undefined {
    const value = scalarOf(this.get('env', name)?.node);
    return value === undefined ? this.session.env[name] : String(value);
  }

  /** The first of these variables that is switched on, as the reason for a loss. */
  switchedOn(...names: string[]): { reason: string; decidedBy?: Link } | undefined {
    const name = names.find((each) => isTrue(this.variable(each)));
    if (name === undefined) return undefined;
    return { reason: t('`{0}` is set.', name), decidedBy: this.get('env', name)?.link };
  }

  private inFile(path: string, names: string[]): Setting | undefined {
    const file = this.session.files.tryRead(path);
    const node = file && valueAt(documentOf(file).root, ...names);
    return node && this.setting(path, node);
  }

  private setting(path: string, node: DataNode): Setting {
    const at = { path, start: node.start, end: node.end };
    return { node, link: { at, label: paths.display(path, this.session) } };
  }
}

/** Either one starts Claude Code without the user's instructions and skills. */
export const BARE_MODES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

export function isTrue(value: string | undefined): boolean {
  return /^(?:1|true|yes|on)$/i.test(value?.trim() ?? '');
}

/** Whether the user has allowed this project to import files from outside the working folder. */
export function approvesOutsideImports(session: Session): boolean {
  const { files, home, env } = session;
  const path = paths.join(env.CLAUDE_CONFIG_DIR ? homeOf(session) : home, '.claude.json');
  const project = checkoutOf(session).main.replaceAll('\\', '/');
  const read = (): boolean => {
    const { root } = parseJson(files.tryRead(path)?.text ?? '{}');
    const approval = valueAt(root, 'projects', project, 'hasClaudeMdExternalIncludesApproved');
    return scalarOf(approval) === true;
  };
  return files.memo(approvesOutsideImports, `${path}\n${project}`, read, Object.is);
}
