// The system whose rules the memory disk follows. `npm run test:systems` sets it.
export const PLATFORM = (process.env.PREAMBLE_TEST_PLATFORM ?? 'linux') as NodeJS.Platform;
export const IS_WINDOWS = PLATFORM === 'win32';
export const CASE_BLIND = PLATFORM !== 'linux';
export const TOP = IS_WINDOWS ? 'C:\\' : '/';

/** Cases that hold only where letter case tells names apart. */
export const whereCaseCounts = <const T>(...cases: T[]) => (CASE_BLIND ? [] : cases);

/** A path or text with this system's separator, as a harness prints it. */
export const native = (text: string) => (IS_WINDOWS ? text.replaceAll('/', '\\') : text);
