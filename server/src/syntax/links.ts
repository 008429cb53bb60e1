import { unescape } from 'node:querystring';
import { perFile, type Range } from '../files/source-file';
import { bodyStartOf } from './markdown';

/** The range is that of the path as it is typed, without a `#fragment` or `?query`. */
export interface RelativeLink extends Range {
  readonly path: string;
}

const TARGET =
  /\]\([ \t]{0,8}(?:<([^<>\r\n]{1,400})>|((?:[^\s()<>[\]]|\([^\s()]{0,80}\)){1,400}))(?=\)|[ \t]{1,8}["'])|^ {0,3}\[[^\]^\r\n]{1,200}\]:[ \t]{1,8}(\S{1,400})[ \t]{0,8}$/gm;
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[#/\\~])/i;

/** Inline links and link definitions in the body, those in code included: `isInCode` tells. */
export const relativeLinksOf = perFile((file): readonly RelativeLink[] => {
  const bodyStart = bodyStartOf(file);
  if (!file.text.includes('](') && !file.text.includes(']:')) return [];
  return [...file.text.matchAll(TARGET)].flatMap((match) => {
    const target = match[1] ?? match[2] ?? match[3] ?? '';
    const [typed = ''] = target.split(/[#?]/, 1);
    const start = match.index + match[0].lastIndexOf(target);
    if (start < bodyStart || !typed || NOT_RELATIVE.test(typed)) return [];
    const path = unescape(typed.replace(/\\([^\w\s])/g, '$1'));
    return [{ path, start, end: start + typed.length }];
  });
});
