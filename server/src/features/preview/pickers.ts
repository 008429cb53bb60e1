import { workingFoldersOf } from '../../engine';
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import { t } from '../../i18n';
import { oldestFirst } from '../../model/release';
import { promptRenderer } from '../../prompt';
import type { Picker, PickerChoice } from '../../protocol';
import { optionLabel } from './labels';
import type { PreviewState } from './setup';
import { stepPicker } from './step';

export function pickersOf(state: PreviewState): Picker[] {
  const own = state.harness
    ? [folderPicker(state), releasePicker(state), stepPicker(state, state.setup.step)]
    : [];
  return [harnessPicker(state), ...optionPickers(state), ...own].filter(
    ({ choices }) => choices.length > 1,
  );
}

function harnessPicker({ project, setup }: PreviewState): Picker {
  const { harnesses: applying } = project;
  const harnesses = [...new Set([...applying, ...HARNESSES])].map((harness): PickerChoice => ({
    label: harness.title,
    group: applying.includes(harness) ? t('In this project') : t('Other harnesses'),
    change: { harness: harness.id },
  }));
  const file = setup.options.file ?? setup.path;
  const asPrompt: PickerChoice = {
    label: paths.basename(file),
    group: t('As a prompt file'),
    change: { harness: promptRenderer.id, options: { file } },
  };
  const choices = project.files.isFolder(file) ? harnesses : [...harnesses, asPrompt];
  const selected = choices.findIndex(({ change }) => change.harness === setup.harness);
  return { id: 'harness', label: t('Harness'), selected, choices };
}

function optionPickers({ assembler, session, setup }: PreviewState): Picker[] {
  const { file } = setup.options;
  return (assembler.choices?.(session) ?? []).map(({ option, values, selected }) => {
    // A value that was picked and then renamed in its file stays, or it could not be left.
    const listed = [...new Set([...values, selected])];
    return {
      id: option,
      label: optionLabel(option),
      selected: listed.indexOf(selected),
      choices: listed.map((value) => ({
        label: value || t('(none)'),
        change: { options: { ...(file && { file }), [option]: value } },
      })),
    };
  });
}

/** A harness with one release has nothing to pick. */
function releasePicker({ project, assembler, setup }: PreviewState): Picker {
  const { release: picked = '', ...options } = setup.options;
  const { version: own } = project.session(assembler, { options }).release;
  const all = oldestFirst(assembler.releases).map(({ version }) => version);
  const versions = [...new Set(['', ...(all.length > 1 ? all : []), picked])];
  return {
    id: 'release',
    label: t('Release'),
    selected: versions.indexOf(picked),
    choices: versions.map((release) => ({
      label: release || t('{0} (auto)', own),
      change: { options: { release } },
    })),
  };
}

function folderPicker({ project, setup }: PreviewState): Picker {
  const folders = [...new Set([...workingFoldersOf(project), setup.cwd])].sort(
    paths.compareCodeUnits,
  );
  return {
    id: 'cwd',
    label: t('Working folder'),
    selected: folders.indexOf(setup.cwd),
    choices: folders.map((cwd) => ({
      label: cwd === project.root ? t('(project root)') : project.display(cwd),
      change: { cwd },
    })),
  };
}
