import type { Cause, Link } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Budget, BudgetShare, Part } from '../../model/assembly';
import { scalarOf } from '../../syntax/data';
import type { SourceFile } from '../../files/source-file';
import { sentences, t } from '../../i18n';
import type { Session } from '../../model/harness';
import { linkTo } from '../kit/instruction-parts';
import type { Config } from './config';
import { isBlank } from './white-space';

const SETTING = 'project_doc_max_bytes';
const DEFAULT_BYTES = 32_768;

/** The room that the project's files share. It is spent root first, so the nearest file loses. */
export class ByteBudget {
  private readonly limit: number;
  private readonly setting?: Link;
  private readonly shares: BudgetShare[] = [];
  private readonly spenders: SourceFile[] = [];
  private left: number;

  constructor(
    private readonly session: Session,
    config: Config,
  ) {
    const setting = config.get(SETTING);
    const value = scalarOf(setting?.node);
    this.limit = this.left = typeof value === 'number' && value >= 0 ? value : DEFAULT_BYTES;
    this.setting = setting?.link;
  }

  /** A budget of nothing is how people turn the project's files off. */
  get switchedOffBy(): Link | undefined {
    return this.limit === 0 ? this.setting : undefined;
  }

  spend(part: Part, file: SourceFile): Part {
    this.shares.push({ label: part.name, path: file.path, size: file.size });
    const fate = file.size <= this.left ? part : this.cut(part, file);
    if (fate.status !== 'omitted') {
      this.left -= Math.min(file.size, this.left);
      this.spenders.push(file);
    }
    return fate;
  }

  summary(): Budget {
    const { limit, shares } = this;
    const setAt = this.setting?.at;
    return { channel: 'instructions', name: SETTING, unit: 'bytes', limit, shares, setAt };
  }

  private cut(part: Part, file: SourceFile): Part {
    const sent = file.bytes().toString('utf8', 0, this.left);
    if (isBlank(sent)) {
      const cause = this.cause(file, 0, 0);
      return { ...part, status: 'omitted', reason: cause.reason, causes: [cause] };
    }
    // A cut inside a character leaves U+FFFD in its place.
    const kept = part.text.text.startsWith(sent) ? sent.length : sent.length - 1;
    const lost = part.text.slice(kept);
    const cause = this.cause(file, this.left, lost.locate()?.start ?? file.text.length);
    return {
      ...part,
      status: 'truncated',
      text: MappedText.join([part.text.slice(0, kept), sent.slice(kept)]),
      cut: { at: sent.length, text: lost },
      reason: cause.reason,
      causes: [cause, ...(part.causes ?? [])],
    };
  }

  private cause(file: SourceFile, sentBytes: number, start: number): Cause {
    const above = this.spenders.toSorted((a, b) => b.size - a.size);
    const links = above.map((each) => linkTo(this.session, each));
    const amount = t('{0} of its {1} bytes are sent.', sentBytes, file.size);
    const why = links[0]
      ? t(
          '`{0}` is {1} for all files together, and is spent first on {2}.',
          SETTING,
          this.limit,
          links[0].label,
        )
      : t('`{0}` is {1}.', SETTING, this.limit);
    return {
      code: 'budget',
      at: file.at({ start, end: file.text.length }),
      severity: 'warning',
      effect: sentBytes > 0 ? t('cut this file here') : t('leave this file out'),
      reason: sentences(amount, why),
      advice: links[0]
        ? t('Shorten the files, or raise the limit in config.toml.')
        : t('Shorten it, or raise the limit in config.toml.'),
      related: [...links, ...(this.setting ? [this.setting] : [])],
    };
  }
}
