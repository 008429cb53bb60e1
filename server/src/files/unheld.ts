import { cachedBriefly } from '../cached';
import type { Disk } from './disk';
import { BOM, type Content } from './source-file';

const textOf = cachedBriefly(({ disk, path, hasBom }: UnheldContent): string => {
  const bytes = disk.read(path);
  return 'fault' in bytes ? '' : bytes.toString().slice(Number(hasBom));
});

/** A UTF-8 file whose text is not kept, but read again when it is asked for. */
export class UnheldContent implements Content {
  readonly isUtf8 = true;
  readonly hasBom: boolean;
  readonly hasNul: boolean;
  readonly size: number;

  constructor(
    readonly disk: Disk,
    readonly path: string,
    bytes: Buffer,
  ) {
    this.hasBom = bytes.toString('utf8', 0, 3) === BOM;
    this.hasNul = bytes.includes(0);
    this.size = bytes.length;
  }

  get text(): string {
    return textOf(this);
  }
}
