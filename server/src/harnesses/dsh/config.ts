import { MappedText } from '../../model/mapped-text';
import { scalarText } from '../../model/scalar-text';
import { fieldOf, itemsOf, type Field } from '../../syntax/data';
import type { Location, SourceFile } from '../../files/source-file';
import { isExpression, valueOf, type Scope } from './expressions';

/** A field in one of the user's files. */
export interface Written extends Field {
  readonly file: SourceFile;
  readonly scope: Scope;
}

/** A row's `config`, shipped or written. A value that is absent, ill-typed or computed is `undefined`. */
export class Config {
  constructor(
    private readonly shipped: Readonly<Record<string, string | number | boolean>> = {},
    readonly written?: Written,
  ) {}

  field(key: string): Written | undefined {
    const field = fieldOf(this.written?.value, key);
    return this.written && field && { ...this.written, ...field };
  }

  /** The key and, if it is on the same line, its value. */
  at(key: string): Location | undefined {
    const field = this.field(key);
    return field && headOf(field);
  }

  string(key: string): string | undefined {
    const value = this.scalar(key);
    return typeof value === 'string' ? value : undefined;
  }

  number(key: string): number | undefined {
    const value = this.scalar(key);
    return typeof value === 'number' ? value : undefined;
  }

  boolean(key: string): boolean | undefined {
    const value = this.scalar(key);
    return typeof value === 'boolean' ? value : undefined;
  }

  strings(key: string): string[] | undefined {
    const field = this.field(key);
    if (field?.value.kind !== 'list') return undefined;
    return itemsOf(field.value)
      .map((item) => valueOf(item, field.scope))
      .filter((value) => typeof value === 'string');
  }

  text(key: string): MappedText | undefined {
    const value = this.string(key);
    const field = this.field(key);
    if (value === undefined) return undefined;
    if (field?.value.kind !== 'scalar') return new MappedText(value);
    return isExpression(field.value)
      ? MappedText.standingFor(value, field.file.at(field.value))
      : scalarText(field.file, field.value);
  }

  /** Whether the value, or an item of it, is an expression that only dsh can compute. */
  isComputed(key: string): boolean {
    const field = this.field(key);
    if (!field) return isExpression(this.written?.value);
    return [field.value, ...itemsOf(field.value)].some(
      (node) => isExpression(node) && valueOf(node, field.scope) === undefined,
    );
  }

  private scalar(key: string): unknown {
    const field = this.field(key);
    return field ? valueOf(field.value, field.scope) : this.shipped[key];
  }
}

/** A field as far as it stands on its first line. */
export function headOf({ file, key, value }: Written): Location {
  const end = Math.min(value.end, file.lineAt(key.start).end);
  return file.at({ start: key.start, end: Math.max(key.end, end) });
}
