// `{{name}}` in a section that a harness takes from its own config.
import { baseAssemblyOf, isRendering, recordOf } from '../../engine';
import type { Location } from '../../files/source-file';
import type { Input } from '../../model/assembly';
import { findPlaceholders } from '../../syntax/prompt';
import { touches, type Subject } from './subject';

/** The variables of the harness whose persona holds the offset, if one does. */
export function personaVariablesAt({ project, file }: Subject, offset: number): readonly Input[] {
  const run = recordOf(project, file.path).allFates.find((fate) => {
    const { part } = fate;
    if (part.kind !== 'section' || isRendering(fate)) return false;
    const at = part.text.locate();
    return at?.path === file.path && touches({ ...at, end: file.lineAt(at.end).end }, offset);
  });
  return (run && baseAssemblyOf(run.harness, run.session).inputs) ?? [];
}

export function personaVariableAt(
  subject: Subject,
  offset: number,
): { at: Location; input: Input } | undefined {
  const { file } = subject;
  const placeholder = findPlaceholders(file.text, file.lineAt(offset), 'mustache').find((each) =>
    touches(each, offset),
  );
  if (!placeholder) return undefined;
  const { variable } = placeholder;
  const input = personaVariablesAt(subject, offset).find(({ name }) => name === variable.name);
  return input && { at: file.at(variable), input };
}
