import { excerpt } from '../i18n';

const SHORTEST_SECRET = 4;
const LONGEST_QUOTE = 300;

/** Another program's words, fit for a report. It may quote a key, whole or with its middle starred. */
export function withoutSecrets(text: string, secrets: readonly (string | undefined)[]): string {
  const safe = secrets.reduce<string>(
    (rest, secret = '') => (secret.length < SHORTEST_SECRET ? rest : rest.replaceAll(secret, '…')),
    text,
  );
  return excerpt(safe.trim(), LONGEST_QUOTE).replace(/[\w-]*\*{4,}[\w-]*/g, '…');
}
