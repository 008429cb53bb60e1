import type { Location, SourceFile } from '../../files/source-file';
import { fieldOf, itemsOf, type DataNode, type Field } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { Layers } from '../kit/layers';
import { isComputed } from './expressions';

/** A field in one of the user's files. */
export interface Written extends Field {
  readonly file: SourceFile;
}

/** A row's `config`, written or shipped. */
export class Config extends Layers {
  constructor(
    readonly written?: Written,
    shipped?: object,
  ) {
    const root = written?.value ?? (shipped && parseJson(JSON.stringify(shipped)).root);
    super([{ label: '', file: written?.file, root }]);
  }

  field(key: string): Written | undefined {
    return this.written && writtenIn(this.written.file, this.written.value, key);
  }

  at(key: string): Location | undefined {
    return this.link(key)?.at;
  }

  /** Whether the value, or an item of it, is an expression that only dsh can compute. */
  isComputed(key: string): boolean {
    const value = this.field(key)?.value;
    return value ? [value, ...itemsOf(value)].some(isComputed) : isComputed(this.written?.value);
  }
}

export function writtenIn(
  file: SourceFile,
  node: DataNode | undefined,
  key: string,
): Written | undefined {
  const field = fieldOf(node, key);
  return field && { ...field, file };
}
