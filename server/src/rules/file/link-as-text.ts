import { isLinkInGit } from '../../files/git';
import * as paths from '../../files/paths';
import { textLinkTarget } from '../../files/text-link';
import { excerpt, joined, msg, t } from '../../i18n';
import { changeTo } from '../../model/cause';
import { idsOf } from '../../model/run';
import { inFile } from '../example';
import type { Rule } from '../rule';

export const fileLinkAsText: Rule = {
  id: 'file/link-as-text',
  severities: ['warning'],
  example: inFile('CLAUDE.md', 'AGENTS.md', '@AGENTS.md', { 'AGENTS.md': 'Use pnpm.' }),
  explain: () => ({
    what: t(
      'A file holds only the path of another, as a link does that git has checked out as text.',
    ),
    why: t(
      'Git does that on Windows by default. The model then gets the path, and not the text. Nothing else is reported on such a file.',
    ),
    fix: t('Let git make links, or use an import.'),
  }),
  check({ file, files, path, fates, harnesses }) {
    const target = textLinkTarget(files, path);
    if (!file || !target) return [];
    const at = file.firstLine();
    const isLink = isLinkInGit(files, path);
    const mayImport = !isLink && /^(?:CLAUDE|GEMINI|QWEN)\./.test(paths.basename(path));
    const advice = isLink
      ? msg(
          'Git knows it as a link, so do not edit it. Run `git config core.symlinks true`, delete it and check it out again. Windows needs Developer Mode for that.',
        )
      : mayImport
        ? msg('Write `{0}`.', `@${target}`)
        : msg('Replace it with a real link, or with a copy.');
    return [
      {
        at,
        severity: 'warning',
        message: joined(
          msg(
            'This is a link that was saved as text, so nothing of `{0}` is read through it.',
            excerpt(target),
          ),
          advice,
        ),
        harnesses: fates.length > 0 ? idsOf(fates) : harnesses.map(({ id }) => id),
        fixes: mayImport ? [changeTo(at, `@${target}`)] : [],
      },
    ];
  },
};
