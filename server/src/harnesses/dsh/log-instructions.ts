import * as paths from '../../files/paths';
import { plainJson } from '../../plain-json';
import { fieldAt, listAt, textAt } from '../kit/log-fields';
import type { LoggedFile } from '../../model/log';

const CLOSE = '\n</system-reminder>';
const NOTICE = /^(?:<system-reminder>\n)?Workspace instruction budget \d+ bytes: (.*)/;
const HOME = /^(?:~\/\.dsh|\$DSH_HOME)\//;
const SHARED_HOME = /^(?:~\/\.agents|\$DSH_AGENTS_HOME)\//;

interface Change {
  readonly action?: string;
  readonly name: string;
}

function headingOf({ action, name }: Change, isBaseline: boolean): string {
  if (isBaseline) return `Instructions from: ${name}\n\n`;
  if (action === 'remove') return `Instructions removed: ${name}\n\n`;
  return `${action === 'set' ? 'Additional' : 'Updated'} instructions from: ${name}\n\n`;
}

/** dsh sends all files once, as a baseline, and then each that is touched, edited or deleted. */
export class InstructionHistory {
  hasBaseline = false;
  private root: string;
  /** By the name that the model sees. */
  private readonly sent = new Map<string, LoggedFile>();

  constructor(private readonly cwd: string) {
    this.root = cwd;
  }

  /** Returns whether the first of the texts is a baseline. */
  accept(source: unknown, texts: readonly string[]): boolean {
    const isBaseline = fieldAt(source, 'baseline') === true || !this.isUpdate(texts);
    const changes = listAt(source, 'changes').flatMap((change) => {
      const name = textAt(change, 'path');
      return name === undefined ? [] : [{ name, action: textAt(change, 'action') }];
    });
    if (isBaseline) {
      const identity = plainJson(fieldAt(source, 'baselineIdentity'));
      this.root = paths.resolve(this.cwd, textAt(identity, 'projectRoot'));
      this.hasBaseline = true;
      this.sent.clear();
    }
    texts.forEach((text, index) => this.read(text, changes, isBaseline && index === 0));
    return isBaseline;
  }

  files(): LoggedFile[] {
    return [...this.sent.values()];
  }

  private isUpdate([text = '']: readonly string[]): boolean {
    return this.hasBaseline || /^(?:Additional|Updated) instructions from: /m.test(text);
  }

  private read(message: string, changes: readonly Change[], isBaseline: boolean): void {
    const notice = NOTICE.exec(message)?.[1] ?? '';
    const omitted = /^omitted (.*?)(?:; truncated |$)/.exec(notice)?.[1]?.split(', ') ?? [];
    if (isBaseline) for (const name of omitted) this.set(name, { text: '', status: 'omitted' });
    const text = message.endsWith(CLOSE) ? message.slice(0, -CLOSE.length) : message;
    const blocks: { change: Change; start: number; body: number }[] = [];
    for (const change of changes) {
      const heading = `\n${headingOf(change, isBaseline)}`;
      const start = text.indexOf(heading, blocks.at(-1)?.body);
      if (start >= 0) blocks.push({ change, start, body: start + heading.length });
    }
    blocks.forEach(({ change: { action, name }, body }, index) => {
      if (!isBaseline && action === 'remove') return void this.sent.delete(name);
      const next = blocks[index + 1];
      const block = text.slice(body, next && next.start - 1);
      const earlier = this.sent.get(name);
      this.set(name, {
        // An update opens with a paragraph of the vendor's.
        text: isBaseline ? block : block.slice(block.indexOf('\n\n') + 2),
        status: notice.includes(` ${name} from `) ? 'truncated' : 'loaded',
        isLate: !isBaseline && (!earlier || earlier.isLate || earlier.status !== 'loaded'),
      });
    });
  }

  private set(name: string, file: LoggedFile): void {
    const place =
      HOME.test(name) || SHARED_HOME.test(name)
        ? { inHome: name.replace(HOME, '').replace(SHARED_HOME, '../.agents/') }
        : { path: paths.resolve(this.root, name) };
    this.sent.set(name, { ...file, ...place });
  }
}
