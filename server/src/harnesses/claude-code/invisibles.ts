import type { MappedText } from '../../model/mapped-text';

const INVISIBLE = /[\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]+/gu;

/** What emoji, flags and joining scripts need. */
const NEEDED = [
  /(?<=\p{Emoji})\ufe0f/u,
  /(?<=\p{Extended_Pictographic}\ufe0f?)\u200d(?=\p{Extended_Pictographic})/u,
  /(?<=[\u0600-\u0dff])\p{Join_Control}(?=[\u0600-\u0dff])/u,
  /(?<=\u{1f3f4})[\u{e0061}-\u{e007a}]{5}\u{e007f}/u,
];
const ANY_NEEDED = NEEDED.map(({ source }) => source).join('|');
const EITHER = new RegExp(`(${ANY_NEEDED})|${INVISIBLE.source}`, 'gu');

/** Each run of line breaks, controls and invisible characters becomes one space. */
export function withoutInvisibles(text: MappedText): MappedText {
  return text.replace(EITHER, ([, needed]) => needed ?? ' ');
}
