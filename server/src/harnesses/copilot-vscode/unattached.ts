// Why a rule has no scope in VS Code, and how to give it one.
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { replacing, warning, type Cause } from '../../model/cause';
import { skillDocument } from '../../syntax/skill';
import { unreadApplyTo } from '../kit/scoped';
import { badYaml, bomBeforeFrontmatter, warns } from '../kit/skill-causes';
import { fieldIn, headerOf, listIn, textIn } from './header';

/** Copilot CLI reads most of these files otherwise, so the reasons name both. */
export function unattached(file: SourceFile): Cause {
  const rule = skillDocument(file);
  const effect = msg('never attach this file');
  const { key, value: node } = fieldIn(file, 'applyTo') ?? {};
  if (key && node?.kind === 'list') {
    const joined = JSON.stringify(listIn(file, 'applyTo')?.join(','));
    const list = file.at({ start: key.end, end: node.end });
    const hasComment = /\s#/.test(file.text.slice(list.start, list.end));
    const fix = replacing(t('Join the globs with commas'), list, `: ${joined}`, !hasComment);
    const reason = msg(
      '`applyTo` is a list. Copilot CLI takes a list, but VS Code takes only one string.',
    );
    return warning('scope', file.at(node), effect, reason, {
      advice: msg('Join the globs with commas.'),
      fixes: [fix],
    });
  }
  if (file.hasBom && rule.field('applyTo')) {
    const fix = { title: t('Remove the BOM'), safe: true, edits: [], removeBom: true };
    return { ...bomBeforeFrontmatter(rule, warns(effect)), code: 'scope', fixes: [fix] };
  }
  const [fault] = headerOf(file)?.isBrokenOff && rule.field('applyTo') ? rule.yamlFaults : [];
  if (fault) return { ...badYaml(rule, fault, warns(effect)), code: 'scope' };
  const [unread] = unreadApplyTo(file, effect, !!node, /^(?:globs?|paths|appl(?:y|ies)[-_ ]?to)$/i);
  if (unread) return unread;
  const start = rule.frontmatter?.yaml.start;
  const line = `applyTo: "**"${file.eol}`;
  const added = start === undefined ? `---${file.eol}${line}---${file.eol}` : line;
  const fix = replacing(
    t('Add {0}', '`applyTo: "**"`'),
    file.at({ start: start ?? 0, end: start ?? 0 }),
    added,
  );
  return {
    ...warning(
      'scope',
      file.firstLine(),
      effect,
      msg(
        'It has no `applyTo`. VS Code then only lists it, while Copilot CLI sends it with every request.',
      ),
      {
        advice: msg('Say with `applyTo` which files it is for.'),
        fixes: node ? [] : [fix],
      },
    ),
    // With a description, it was most likely meant for the model to pick.
    severity: textIn(file, 'description').length > 0 ? 'info' : 'warning',
  };
}
