// What must hold of any workspace, however broken its files are.
import assert from 'node:assert/strict';
import { assemblyOf } from '../../server/src/engine/runs/assemble';
import type { Project } from '../../server/src/engine/project/project';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { findingsOf } from '../../server/src/features/check/findings';
import * as editing from '../../server/src/features/editing';
import { overridesOf } from '../../server/src/features/editing/overrides';
import { whyOf } from '../../server/src/features/reach';
import type { Files } from '../../server/src/files/files';
import type { Location } from '../../server/src/files/source-file';
import { HARNESSES } from '../../server/src/harnesses';
import { channelText, partsOf, type Assembly } from '../../server/src/model/assembly';
import type { MappedText } from '../../server/src/model/mapped-text';
import { promptRenderer } from '../../server/src/prompt';

function assertInside(files: Files, { path, start, end }: Location, what: string) {
  const length = files.tryRead(path)?.text.length ?? 0;
  assert.ok(
    0 <= start && start <= end && end <= length,
    `${what}: ${start}-${end} of ${length} in ${path}`,
  );
}

/** Returns how many spans were exact. */
export function assertMapsBack(files: Files, { text, spans }: MappedText) {
  let reached = 0;
  for (const { start, end, source, exact } of spans) {
    assert.ok(
      reached <= start && start < end && end <= text.length,
      'spans are in order and apart',
    );
    reached = end;
    assertInside(files, source, 'span');
    if (exact)
      assert.equal(
        files.tryRead(source.path)!.text.slice(source.start, source.end),
        text.slice(start, end),
      );
  }
  return spans.filter(({ exact }) => exact).length;
}

export function assertSoundAssembly(files: Files, assembly: Assembly) {
  for (const { message } of assembly.refusals ?? [])
    assert.doesNotMatch(String(message), /^Preamble failed/);
  const texts = assembly.channels.map(channelText);
  for (const part of partsOf(assembly)) {
    texts.push(part.text, part.cut?.text, part.skill?.description, part.skill?.body());
    for (const at of [part.source, part.overriddenBy?.at, part.decidedBy?.at]) {
      if (at) assertInside(files, at, part.name);
    }
  }
  return texts.reduce((sum, text) => sum + (text ? assertMapsBack(files, text) : 0), 0);
}

export function assembliesOf(project: Project, cwd?: string, harnesses = HARNESSES) {
  const prompts = project.inventory.prompts.flatMap((file) => {
    const variants =
      promptRenderer.variants?.(project.session(promptRenderer, { options: { file } })) ?? [];
    return [{ file }, ...variants.map(({ options }) => ({ file, ...options }))];
  });
  return [
    ...harnesses.map((harness) => assemblyOf(harness, project.session(harness, { cwd }))),
    ...prompts.map((options) =>
      assemblyOf(promptRenderer, project.session(promptRenderer, { cwd, options })),
    ),
  ];
}

function assertEditable(project: Project, path: string) {
  const file = project.files.tryRead(path);
  if (!file) return;
  const subject = { project, file };
  for (const range of [...editing.foldsOf(subject), ...editing.linksOf(subject)]) {
    assertInside(project.files, file.at(range), 'fold or link');
  }
  editing.outlineOf(subject);
  editing.hintsOf(subject, { start: 0, end: file.text.length });
  for (let offset = file.text.length % 29; offset <= file.text.length; offset += 29) {
    editing.completionsAt(subject, offset);
    editing.hoverAt(subject, offset);
    editing.definitionsAt(subject, offset);
    editing.renamableAt(subject, offset);
  }
}

export function assertSound(project: Project) {
  const { files, workspace, root } = project;
  for (const assembly of assembliesOf(project)) assertSoundAssembly(files, assembly);
  for (const [path, judge] of filesUnder(workspace, [root])) {
    for (const { rule, message, at, related, fixes } of findingsOf(judge, path)) {
      assert.doesNotMatch(message, /^Preamble failed/);
      const edits = fixes.flatMap((fix) => fix.edits);
      for (const place of [at, ...related.map((link) => link.at), ...edits])
        assertInside(files, place, rule);
    }
    for (const { at } of overridesOf(judge, path)) assertInside(files, at, 'override');
    whyOf(judge, path);
    assertEditable(judge, path);
  }
}
