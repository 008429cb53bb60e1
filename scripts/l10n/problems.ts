import fs from 'node:fs';
import { callsUnder, type Call } from './extract';

type Texts = Record<string, string>;

const LANGUAGES = ['zh-cn', 'zh-tw'];

/** What a translation must keep: placeholders, code spans, link targets, icons and line breaks. */
const FIXED = /\{\d\}|`[^`\n]+`|\]\([^)]*\)|\$\([a-z~-]+\)|\n/g;

function fixedParts(text: string): string {
  return JSON.stringify([...(text.match(FIXED) ?? [])].sort());
}

/** Calls whose message could never be translated. */
export function callProblems(calls: Call[]): string[] {
  return calls.flatMap(({ message, place, isAtModuleLevel }) => {
    if (message === undefined) return [`${place}: the first argument is not a literal`];
    return isAtModuleLevel ? [`${place}: translated before the language is set`] : [];
  });
}

export function translationProblems(english: Texts, translated: Texts): string[] {
  const faults = Object.entries(english).flatMap(([key, text]) => {
    const translation = translated[key];
    if (!translation) return [`missing ${JSON.stringify(key)}`];
    const fixed = fixedParts(text);
    return fixedParts(translation) === fixed ? [] : [`${JSON.stringify(key)} must keep ${fixed}`];
  });
  const stale = Object.keys(translated).filter((key) => !Object.hasOwn(english, key));
  return [...faults, ...stale.map((key) => `stale ${JSON.stringify(key)}`)];
}

function read(file: string): Texts {
  return JSON.parse(fs.readFileSync(file, 'utf8')) as Texts;
}

/** All that is wrong with the messages and translations of the checkout in the working folder. */
export function allProblems(): string[] {
  const calls = ['server/src', 'client/src'].flatMap(callsUnder);
  const messages = calls.flatMap(({ message }) => message ?? []);
  const english = Object.fromEntries(messages.map((message) => [message, message]));
  const problemsOf = (file: string, texts: Texts): string[] =>
    translationProblems(texts, read(file)).map((problem) => `${file}: ${problem}`);
  return [
    ...callProblems(calls),
    ...LANGUAGES.flatMap((language) => [
      ...problemsOf(`l10n/bundle.l10n.${language}.json`, english),
      ...problemsOf(`package.nls.${language}.json`, read('package.nls.json')),
    ]),
  ];
}
