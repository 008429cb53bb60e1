import { MappedText } from '../../model/mapped-text';
import { perFile } from '../../files/source-file';
import { strip } from '../kit/python';

/** A file as Python reads text: without the BOM, and with every line ending as `\n`. */
export const textOf = perFile((file) => MappedText.of(file).replace(/\r\n?/g, '\n'));

/** Empty for a file that is not UTF-8, which Hermes cannot tell from one that has no text. */
export const strippedTextOf = perFile((file) =>
  file.isUtf8 ? strip(textOf(file)) : MappedText.EMPTY,
);
