// Which skills the default agent may use. The last rule that matches decides.
import { msg } from '../../i18n';
import type { Switch } from '../../model/parts';
import { perSession, type Session } from '../../model/session';
import { fieldsOf, scalarOf, stringOf } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { fitsWildcard } from '../kit/globs';
import { settingOf, type Setting } from '../kit/layers';
import { checked } from '../kit/settings';
import { configOf, valueOf } from './config';

interface Permission extends Setting {
  readonly pattern: string;
  readonly denies: boolean;
}

/** By tool, then by pattern. A key that is set again keeps its first place, as in any object. */
type Table = Map<string, Permission | Map<string, Permission>>;

export const permissionsOf = perSession((session): Permission[] => {
  const config = configOf(session);
  const agent = config
    .all('default_agent')
    .map(({ node }) => stringOf(node))
    .findLast(Boolean);
  const { root } = checked(parseJson(session.env.OPENCODE_PERMISSION ?? '{}'), {});
  const variable = root ? [{ node: root, layer: { label: '`OPENCODE_PERMISSION`' } }] : [];
  return [[], ['agent', agent ?? 'build']].flatMap((keys) => {
    const table: Table = new Map();
    // The older way to say it: `"tools": {"skill": false}`.
    for (const { node, layer } of config.all(...keys, 'tools')) {
      for (const tool of fieldsOf(node)) {
        table.set(tool.name, {
          ...settingOf(layer, tool),
          pattern: '*',
          denies: scalarOf(tool.value) === false,
        });
      }
    }
    for (const setting of [
      ...config.all(...keys, 'permission'),
      ...(keys.length === 0 ? variable : []),
    ]) {
      merge(session, table, setting);
    }
    return [...table]
      .filter(([tool]) => matches(tool, 'skill'))
      .flatMap(([, rules]) => (rules instanceof Map ? [...rules.values()] : rules));
  });
});

export function denialOf(session: Session, name: string): Switch | undefined {
  const rule = permissionsOf(session).findLast(({ pattern }) => matches(pattern, name));
  if (!rule?.denies) return undefined;
  return { reason: msg('A permission in {0} denies it.', rule.layer.label), decidedBy: rule.link };
}

function merge(session: Session, table: Table, setting: Setting): void {
  const { node, layer } = setting;
  const rule = (pattern: string, at: Setting): Permission => ({
    ...at,
    pattern,
    denies: valueOf(session, at.node) === 'deny',
  });
  if (node.kind === 'scalar') table.set('*', rule('*', setting));
  for (const tool of fieldsOf(node)) {
    const earlier = table.get(tool.name);
    const byPattern = earlier instanceof Map ? earlier : new Map<string, Permission>();
    for (const field of fieldsOf(tool.value))
      byPattern.set(field.name, rule(field.name, settingOf(layer, field)));
    table.set(tool.name, tool.value.kind === 'map' ? byPattern : rule('*', settingOf(layer, tool)));
  }
}

function matches(pattern: string, text: string): boolean {
  return pattern === `${text} *` || fitsWildcard(pattern, text);
}
