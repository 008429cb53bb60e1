import * as paths from '../../files/paths';
import { fieldAt, listAt, textAt, textsAt } from '../kit/log-fields';
import type { LoggedSkill } from '../../model/log';
import { Loads } from '../kit/log-loads';
import { RESERVED_NAMES } from './shipped';

const BODY = /^Base directory for this skill: (.*)\n\n/;
const COMMAND = /^(?:<command-message>.*\n)?<command-name>\/?(.*)<\/command-name>/;

/** What a session listed, and what the model or the user then loaded. */
export class SkillHistory {
  readonly loads = new Loads();
  private entries?: Map<string, LoggedSkill>;
  /** The skill whose body, if one follows, this is. */
  private lastCalled?: string;
  private lastTyped?: string;

  listed(): LoggedSkill[] | undefined {
    return this.entries && [...this.entries.values()];
  }

  /** A later listing holds only what is new or changed, unless it starts over. */
  acceptListing(listing: unknown): void {
    const entries = new Map(fieldAt(listing, 'isInitial') === true ? [] : this.entries);
    for (const entry of entriesOf(listing)) {
      const earlier = this.entries?.get(entry.name);
      const isLate = !!this.entries && (earlier?.isLate ?? true);
      entries.set(entry.name, {
        ...entry,
        isShipped: earlier?.isShipped ?? entry.isShipped,
        isLate,
      });
    }
    this.entries = entries;
  }

  acceptMessage(record: unknown): void {
    for (const block of listAt(record, 'message', 'content')) {
      const name = textAt(block, 'input', 'skill')?.trim().replace(/^\//, '');
      if (textAt(block, 'type') === 'tool_use' && textAt(block, 'name') === 'Skill' && name) {
        this.loads.ask(textAt(block, 'id') ?? name, { name });
      }
      const load = this.loads.answer(textAt(block, 'tool_use_id'));
      if (!load || fieldAt(block, 'is_error') === true) continue;
      this.loads.add(load);
      this.lastCalled = load.name;
    }
    if (textAt(record, 'type') !== 'user') return;
    const [text = ''] = textsAt(record, 'message', 'content');
    if (fieldAt(record, 'isMeta') === true) this.acceptBody(text);
    this.lastTyped = COMMAND.exec(text)?.[1];
  }

  /** `/name` is a load only if the skill's text follows, which it does not after `/clear`. */
  private acceptBody(text: string): void {
    const [head, folder] = BODY.exec(text) ?? [];
    const name = this.lastTyped ?? this.lastCalled;
    if (head === undefined || folder === undefined) {
      if (this.lastTyped) this.loads.add({ name: this.lastTyped });
      return;
    }
    const body = text.slice(head.length).split('\n\nARGUMENTS: ', 1)[0];
    // Calls made together are answered together, so the folder says whose body it is.
    const own = paths.basename(folder);
    const isPlugins = name?.endsWith(`:${own}`);
    this.loads.add({ name: isPlugins ? name : own, path: paths.child(folder, 'SKILL.md'), body });
  }
}

function entriesOf(listing: unknown): LoggedSkill[] {
  const content = `\n${textAt(listing, 'content') ?? ''}\n`;
  const given = listAt(listing, 'names').flatMap((name) => textAt(name) ?? []);
  const names =
    given.length > 0
      ? given
      : [...content.matchAll(/^- (\S+?):?(?= |$)/gm)].map(([, name = '']) => name);
  // A description may have several lines, so an entry runs up to the next name.
  let cursor = 0;
  const starts = names.map((name) => {
    const head = `\n- ${name}`;
    let start = content.indexOf(head, cursor);
    while (start >= 0 && !/^(?:: | \(|\n)/.test(content.substr(start + head.length, 2))) {
      start = content.indexOf(head, start + 1);
    }
    cursor = Math.max(cursor, start + 1);
    return start;
  });
  const isShippedAt = (index: number): boolean =>
    index >= names.length || RESERVED_NAMES.has(names[index] ?? '');
  // Claude Code's own come after the user's. One such name alone may be the user's.
  const firstShipped = names.findIndex((_, index) => isShippedAt(index) && isShippedAt(index + 1));
  return names.map((name, index) => {
    const start = starts[index] ?? -1;
    const end = starts[index + 1] ?? -1;
    const rest = start < 0 ? '' : content.slice(start + name.length + 3, end);
    const description = /^(?: \([^\n]*?\))?: (.*)/s.exec(rest)?.[1];
    const isShipped = name.includes(':') || (firstShipped >= 0 && index >= firstShipped);
    return { name, description, isShortened: description === undefined, isShipped };
  });
}
