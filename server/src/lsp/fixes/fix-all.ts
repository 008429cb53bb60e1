import { diffLines } from 'diff';
import { projectOf } from '../../engine';
import { findingsOf } from '../../features/check/findings';
import { MOST_FIX_PASSES, safeFixesOf } from '../../features/check/fixes';
import { t } from '../../i18n';
import type { Fix, TextEdit } from '../../model/cause';
import { applyEdits } from '../../model/edits';
import type { Document, ServerContext } from '../context';

/** Every safe fix as one. Like `check --fix`, it goes on while one fix makes way for the next. */
export function fixAllOf(context: ServerContext, { path, file }: Document): Fix | undefined {
  const { files, workspace } = context;
  let text = file.text;
  let removeBom = false;
  try {
    for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
      const fixes = safeFixesOf(findingsOf(projectOf(workspace, path), path, 'file'));
      removeBom ||= fixes.removeBom;
      if (fixes.edits.length === 0) break;
      text = applyEdits(text, fixes.edits);
      files.setBuffer(path, text);
    }
  } finally {
    if (text !== file.text) context.tabs.restore(path);
  }
  if (text === file.text && !removeBom) return undefined;
  const edits = editsBetween(path, file.text, text);
  return { title: t('Apply all safe Preamble fixes'), safe: true, edits, removeBom };
}

function editsBetween(path: string, before: string, after: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffLines(before, after)) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const replaced = edits.at(-1)?.end === offset ? edits.pop() : undefined;
      const text = (replaced?.text ?? '') + (added ? value : '');
      edits.push({ path, start: replaced?.start ?? offset, end, text });
    }
    offset = end;
  }
  return edits;
}
