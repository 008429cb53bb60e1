import type { Project } from '../../engine';
import { isSent, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import type { Mark, Passage } from '../../protocol';
import { placeOf } from './places';

export interface MappedPassage {
  readonly role: Passage['role'];
  readonly text: MappedText;
}

/** A part's text in reading order, with what was cut placed where the cut fell. */
export function passagesOf(part: Part, withBody: boolean): MappedPassage[] {
  const { text, cut, prefix = '', suffix = '', skill } = part;
  // Of a file that the harness could not read, no text is left to frame.
  if (!isSent(part) && text.length === 0) return [];
  const around = part.kind === 'file' || part.kind === 'body' ? 'wrapper' : 'framing';
  const all: MappedPassage[] = [
    { role: around, text: new MappedText(prefix) },
    { role: 'text', text: cut ? text.slice(0, cut.at) : text },
    { role: 'cut', text: cut?.text ?? MappedText.EMPTY },
    { role: 'text', text: cut ? text.slice(cut.at) : MappedText.EMPTY },
    { role: around, text: new MappedText(suffix) },
  ];
  const body: MappedPassage[] = withBody && skill ? [{ role: 'body', text: skill.body() }] : [];
  return [...all.filter((passage) => passage.text.length > 0), ...body];
}

export function passageView(project: Project, { role, text }: MappedPassage): Passage {
  const marks: Mark[] = [];
  let covered = 0;
  for (const { start, end, variable } of text.spans) {
    if (start > covered) marks.push({ start: covered, end: start });
    covered = end;
    if (!variable) continue;
    const declaration = variable.declaration && placeOf(project, variable.declaration);
    marks.push({ start, end, variable: { ...variable, declaration } });
  }
  if (covered < text.length) marks.push({ start: covered, end: text.length });
  return { role, text: text.text, bytes: text.bytes, marks };
}
