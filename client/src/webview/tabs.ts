import type { JSX } from 'preact';
import { t } from './i18n';
import { MatrixTab } from './matrix';
import { PromptTab } from './prompt-tab';
import { DiffTab, RunTab } from './proof/tabs';
import type { TabProps } from './state';

export interface Tab {
  readonly id: string;
  readonly title: string;
  readonly Content: (props: TabProps) => JSX.Element;
}

export function tabs(): [Tab, ...Tab[]] {
  return [
    { id: 'parts', title: t('Prompt'), Content: PromptTab },
    { id: 'matrix', title: t('Files'), Content: MatrixTab },
    { id: 'run', title: t('Last run'), Content: RunTab },
    { id: 'diff', title: t('Changes'), Content: DiffTab },
  ];
}
