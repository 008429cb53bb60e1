import {
  applyEdits,
  MOST_FIX_PASSES,
  safeFixesOf,
  type Project,
  type SafeFixes,
} from '../analysis';
import { BOM, type SourceFile } from '../files/source-file';
import { t } from '../i18n';
import { replaceFile } from './replace-file';
import { warn } from './terminal';
import { fromHere } from './workspace';

/** Applies safe fixes until none is left. `survey` must see the disk as it is at each call. */
export function fixAll(survey: () => Iterable<[string, Project]>): void {
  const refused = new Set<string>();
  const changed = new Set<string>();
  let fixed = 0;
  for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
    // All is judged before anything is written, so that no fix rests on a half-changed project.
    const plans = [...survey()].flatMap(([path, project]) => {
      const fixes = safeFixesOf(refused.has(path) ? [] : project.findings(path));
      const file = fixes.count > 0 ? project.files.tryRead(path) : undefined;
      return file ? [{ file, fixes, identity: project.files.identity(path) }] : [];
    });
    const written = new Set<string>();
    for (const { file, fixes, identity } of plans) {
      if (written.has(identity)) continue;
      const refusal = write(file, fixes);
      if (refusal) {
        refused.add(file.path);
        warn(t('{0} was not fixed. {1}', fromHere(file.path), refusal));
        continue;
      }
      written.add(identity);
      changed.add(identity);
      fixed += fixes.count;
    }
    if (written.size === 0) break;
  }
  if (fixed === 0) return;
  const findings = fixed === 1 ? t('1 finding') : t('{0} findings', fixed);
  const files = changed.size === 1 ? t('1 file') : t('{0} files', changed.size);
  warn(t('Fixed {0} in {1}.', findings, files));
}

/** Gives the reason if it does not write. */
function write(file: SourceFile, { edits, removeBom }: SafeFixes): string | undefined {
  if (!file.isUtf8) return t('It is not UTF-8, so writing it would change other bytes.');
  const next = (file.hasBom && !removeBom ? BOM : '') + applyEdits(file.text, edits);
  try {
    const isWritten = replaceFile(file.path, file.bytes(), Buffer.from(next));
    return isWritten ? undefined : t('It changed while it was being checked.');
  } catch (error) {
    return t('It cannot be written ({0}).', (error as NodeJS.ErrnoException).code ?? String(error));
  }
}
