import { compareCodeUnits } from '../../files/paths';
import { fieldAt, listAt, textAt, textsAt } from '../kit/log-fields';

/**
 * The system prompt as `system/message` records leave it. Up to 0.2.1-rc.2 each holds all of it.
 * Upstream's next shape has a block for each section, and later records hold only what changed.
 */
export class SystemHistory {
  text?: string;
  hasSections = false;
  private readonly sections = new Map<string, { order: number; text: string }>();

  accept(message: unknown): void {
    const source = fieldAt(message, 'source');
    if (!Array.isArray(fieldAt(source, 'sections'))) {
      // An empty one only clears an earlier message.
      this.text = textsAt(message, 'content').join('') || this.text;
      return;
    }
    this.hasSections = true;
    if (fieldAt(source, 'reset') === true) this.sections.clear();
    for (const section of listAt(source, 'sections')) {
      const name = textAt(section, 'name') ?? '';
      const index = fieldAt(section, 'contentIndex');
      const text = typeof index === 'number' && textAt(message, 'content', index, 'text');
      if (text) this.sections.set(name, { order: Number(fieldAt(section, 'order')), text });
      else this.sections.delete(name);
    }
    this.text = [...this.sections]
      .sort(([a, one], [b, other]) => one.order - other.order || compareCodeUnits(a, b))
      .map(([, { text }]) => text)
      .join('\n\n');
  }
}
