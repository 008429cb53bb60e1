import fs from 'node:fs';
import path from 'node:path';
import { useTranslations } from '../i18n';

/** The translation that suits `zh-TW`, `zh_CN.UTF-8` and the like; none for English. */
export function translationFor(locale: string | undefined): 'zh-cn' | 'zh-tw' | undefined {
  if (!locale || !/^zh(?![a-z])/i.test(locale)) return undefined;
  return /^zh[-_](?:tw|hk|mo|hant)/i.test(locale) ? 'zh-tw' : 'zh-cn';
}

/** Sets the language of every message. The bundles ship in `l10n/`, beside `dist/`. */
export function useLocale(locale: string | undefined): void {
  const translation = translationFor(locale);
  if (!translation) return useTranslations({});
  const bundle = path.join(__dirname, '..', 'l10n', `bundle.l10n.${translation}.json`);
  useTranslations(JSON.parse(fs.readFileSync(bundle, 'utf8')) as Record<string, string>);
}
