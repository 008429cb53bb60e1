import { limitCause, type Cause } from '../model/cause';
import { MappedText } from '../model/mapped-text';
import type { Refusal } from '../model/assembly';
import { listText } from '../model/values';
import { indentAt, type Block, type Placeholder } from '../syntax/prompt';
import { LIMITS } from '../files/limits';
import type { Location } from '../files/source-file';
import { msg, t } from '../i18n';
import { unfilled } from './causes';
import type { PromptSource } from './sources';
import { describeUndeclared } from './variable-causes';
import type { Variables } from './variables';

/** Fills in variables, and notes what it could not fill. That stays as it was typed. */
export class Filler {
  /** Set once the values together pass the limit. */
  overflow?: Cause;
  private readonly unfilled = new Map<string, Location>();
  private room: number = LIMITS.expandedLength;

  constructor(private readonly variables: Variables) {}

  fill(source: PromptSource, { text, placeholders }: Block): MappedText {
    const pieces: MappedText[] = [];
    let kept = text.start;
    const keepUntil = (end: number): unknown =>
      pieces.push(MappedText.of(source.file, { start: kept, end }).replace(/\r\n?/g, '\n'));
    for (const placeholder of placeholders) {
      if (placeholder.isEscaped) {
        keepUntil(placeholder.start - 1);
        kept = placeholder.start;
        continue;
      }
      const value = this.valueOf(source, placeholder);
      if (!value) continue;
      keepUntil(placeholder.start);
      pieces.push(value);
      kept = placeholder.end;
    }
    keepUntil(text.end);
    return MappedText.join(pieces);
  }

  /** One for each variable that was left unfilled. */
  refusals(): Refusal[] {
    return [...this.unfilled]
      .slice(0, LIMITS.findingsPerRule)
      .map(([name, at]) =>
        this.variables.isKnown(name)
          ? unfilled(name, at)
          : { at, message: describeUndeclared(name, this.variables).message },
      );
  }

  private valueOf(source: PromptSource, placeholder: Placeholder): MappedText | undefined {
    const { name } = placeholder.variable;
    const at = source.file.at(placeholder);
    const variable = this.variables.get(name);
    if (!variable && source.isText(at)) return undefined;
    if (variable?.value === undefined) {
      if (!this.unfilled.has(name)) this.unfilled.set(name, at);
      const use = { name, origin: t('no value'), declaration: variable?.declaration };
      return MappedText.standingFor(source.file.text.slice(at.start, at.end), at, use);
    }
    const { origin, declaration, items } = variable;
    const value = items ? listText(items, indentAt(source.file.text, at.start)) : variable.value;
    this.room -= value.length;
    if (this.room >= 0) return MappedText.standingFor(value, at, { name, origin, declaration });
    this.overflow ??= limitCause(
      at,
      msg('The variables expand to more than {0} characters.', LIMITS.expandedLength),
    );
    return undefined;
  }
}
