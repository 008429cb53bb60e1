import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import { PNG } from 'pngjs';

export interface Frame {
  readonly png: Buffer;
  readonly ms: number;
}

const UNCHANGED = 255;
const KEEP_FRAME = 1;

/** Each frame holds only the pixels that differ from the one before, which keeps the file small. */
export function gifOf(frames: readonly Frame[]): Uint8Array {
  const gif = GIFEncoder();
  let before: Buffer | undefined;
  for (const { png, ms } of frames) {
    const { data, width, height } = PNG.sync.read(png);
    const rgba = new Uint8Array(data);
    const colours = quantize(rgba, UNCHANGED);
    const indices = applyPalette(rgba, colours).map((index, pixel) =>
      before?.readUInt32LE(4 * pixel) === data.readUInt32LE(4 * pixel) ? UNCHANGED : index,
    );
    const palette = Array.from({ length: 256 }, (_, index) => colours[index] ?? [0, 0, 0]);
    const delta = { transparent: true, transparentIndex: UNCHANGED, dispose: KEEP_FRAME };
    gif.writeFrame(indices, width, height, { palette, delay: ms, ...delta });
    before = data;
  }
  gif.finish();
  return gif.bytes();
}
