import type { Location, SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Link } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { scalarText } from '../../model/scalar-text';
import {
  fieldOf,
  scalarOf,
  stringOf,
  stringsOf,
  valueAt,
  type DataNode,
  type Field,
} from '../../syntax/data';

/** One set of settings: a file's, a variable's, or those that come with the harness. */
export interface Layer {
  /** The file as people know it, or the variable. If it is empty, links name only their key. */
  readonly label: string;
  readonly file?: SourceFile;
  readonly root?: DataNode;
}

export interface Setting {
  readonly node: DataNode;
  readonly layer: Layer;
  /** Absent where it stands in no file. */
  readonly link?: Link;
}

/** Settings in layers, weakest first, asked for by a path of keys. One of the wrong type is absent. */
export class Layers {
  constructor(readonly layers: Layer[] = []) {}

  all(...keys: string[]): Setting[] {
    return this.layers.flatMap((layer) => {
      const field = fieldOf(valueAt(layer.root, ...keys.slice(0, -1)), keys.at(-1) ?? '');
      return field ? settingOf(layer, field) : [];
    });
  }

  /** The value in the strongest layer that has one. */
  get(...keys: string[]): Setting | undefined {
    return this.all(...keys).at(-1);
  }

  /** The items of a list that the layers add up. One value stands for a list of one. */
  items(...keys: string[]): Setting[] {
    return this.all(...keys).flatMap(({ node, layer, link }) => {
      if (node.kind !== 'list') return { node, layer, link };
      return node.items.map((item) => {
        const at = layer.file?.at(item);
        return { node: item, layer, link: link && at && { at, label: link.label } };
      });
    });
  }

  link(...keys: string[]): Link | undefined {
    return this.get(...keys)?.link;
  }

  string(...keys: string[]): string | undefined {
    return stringOf(this.get(...keys)?.node);
  }

  number(...keys: string[]): number | undefined {
    const value = scalarOf(this.get(...keys)?.node);
    return typeof value === 'number' ? value : undefined;
  }

  boolean(...keys: string[]): boolean | undefined {
    const value = scalarOf(this.get(...keys)?.node);
    return typeof value === 'boolean' ? value : undefined;
  }

  strings(...keys: string[]): string[] | undefined {
    const node = this.get(...keys)?.node;
    return node?.kind === 'list' ? stringsOf(node) : undefined;
  }

  /** A string, mapped to where it stands. */
  text(...keys: string[]): MappedText | undefined {
    const { node, layer } = this.get(...keys) ?? {};
    if (node?.kind !== 'scalar' || typeof node.value !== 'string') return undefined;
    return layer?.file ? scalarText(layer.file, node) : new MappedText(node.value);
  }
}

export function settingOf(layer: Layer, field: Field): Setting {
  const { file } = layer;
  const label = layer.label ? t('`{0}` in {1}', field.name, layer.label) : field.name;
  return { node: field.value, layer, link: file && { at: headOf(file, field), label } };
}

/** A field as far as it stands on its first line. */
export function headOf(file: SourceFile, { key, value }: Field): Location {
  const end = Math.min(value.end, file.lineAt(key.start).end);
  return file.at({ start: key.start, end: Math.max(key.end, end) });
}
