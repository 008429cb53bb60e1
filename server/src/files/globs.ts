import picomatch from 'picomatch';
import { msg, type Message } from '../i18n';
import { LIMITS } from './limits';

/** Why Preamble does not try a glob, if it is past a limit. */
export function globFault(glob: string): Message | undefined {
  const { globLength, globStars } = LIMITS;
  if (glob.length > globLength) return msg('A glob may have at most {0} characters.', globLength);
  const isSlow = glob.split(',').some((each) => each.split(/\*+/).length > globStars + 1);
  return isSlow ? msg('A glob may have at most {0} wildcards.', globStars) : undefined;
}

/** One with a `globFault` matches nothing, which its caller must report. */
export function globTest(
  glob: string,
  options?: picomatch.PicomatchOptions,
): (path: string) => boolean {
  return glob === '' || globFault(glob) ? () => false : picomatch(glob, { dot: true, ...options });
}
