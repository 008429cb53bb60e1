import * as paths from '../../files/paths';
import { excerpt, joined, msg, t, withRemark } from '../../i18n';
import type { Report } from '../../model/finding';
import { isAsInstalled } from '../../model/mount';
import { idsOf } from '../../model/run';
import { mentionsOf, type Mention } from '../../syntax/mentions';
import { TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { isForOthers, proseOf } from '../shared/prose';

const PLUGIN = { 'kit/.claude-plugin/plugin.json': '{"name": "harbour"}' };

export const pluginOutside: Rule = {
  id: 'plugin/outside',
  severities: ['warning'],
  example: {
    bad: {
      ...PLUGIN,
      'kit/skills/tides/SKILL.md': `${TIDES_SKILL}See [ports](../../../ports.md).`,
      'ports.md': 'Dover',
    },
    good: {
      ...PLUGIN,
      'kit/skills/tides/SKILL.md': `${TIDES_SKILL}See [ports](ports.md).`,
      'kit/skills/tides/ports.md': 'Dover',
    },
  },
  explain: () => ({
    what: t('A published skill uses a file outside the folder that is installed.'),
    why: t(
      "An installer copies a plugin's folder, or else each skill's, and nothing around it. A file gets one finding.",
    ),
    fix: t('Move that file into the folder, or link to it on the web.'),
  }),
  check(context): Report[] {
    const file = proseOf(context);
    const fates = context.fates.filter(({ part }) => isAsInstalled(part));
    if (!file?.text.includes('../') || fates.length === 0 || !isForOthers(context)) return [];
    const { files } = context;
    const folder = paths.dirname(file.path);
    const plugins = fates.filter(({ part }) => part.mount?.plugin);
    const plugin = plugins[0]?.part.mount?.plugin?.folder;
    const leadsOut = ({ target: path }: Mention, base: string): boolean => {
      if (!path.startsWith('../')) return false;
      const target = paths.resolve(base, path);
      // Skills that are installed one by one still lie side by side.
      const [sibling = folder] = paths.descent(paths.dirname(folder), target).slice(1);
      const isKept = plugin
        ? paths.isWithin(plugin, target)
        : paths.isWithin(paths.dirname(folder), target) &&
          files.isFile(paths.child(sibling, 'SKILL.md'));
      return !isKept && files.exists(target);
    };
    const outside = [
      ...[...mentionsOf(file, 'link'), ...mentionsOf(file, 'quotedPath')].filter(
        (each) => leadsOut(each, folder) && each.place !== 'fence',
      ),
      ...mentionsOf(file, 'variablePath').filter((each) =>
        leadsOut(each, each.variable === 'CLAUDE_SKILL_DIR' ? folder : (plugin ?? folder)),
      ),
    ];
    return outside.slice(0, 1).map((first) => ({
      at: file.at(first),
      severity: 'warning',
      harnesses: idsOf(plugin ? plugins : fates),
      message: joined(
        withRemark(
          msg('`{0}` lies outside the folder that is installed.', excerpt(first.target)),
          outside.length > 1 && msg('The file has {0} such paths.', outside.length),
        ),
        msg('Move that file into the folder, or link to it on the web.'),
      ),
    }));
  },
};
