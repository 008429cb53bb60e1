import type { Cause } from '../../model/cause';
import type { SourceFile } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import { isPathLike } from '../kit/imports';
import type { Mention } from './mentions';

/** For a word that an error comment replaces. `reason` is given only if it was meant as a path. */
export function mangled(file: SourceFile, mention: Mention, reason: string): Cause {
  const { target } = mention;
  const hasTail = /\.[a-z]+[^\w/-]+$/i.test(target.slice(-40));
  const isPath = isPathLike(target) || hasTail;
  return {
    code: 'import',
    at: file.at(mention),
    severity: 'warning',
    effect: t('replace `@{0}` with an import error', excerpt(target)),
    reason: isPath ? reason : t('Any `@word` outside backticks is taken for the path of a file.'),
    advice: hasTail
      ? t('Put a space after the path, or put it in backticks if it is no import.')
      : isPath
        ? t('Correct the path, or put it in backticks if it is no import.')
        : t('Put it in backticks.'),
  };
}
