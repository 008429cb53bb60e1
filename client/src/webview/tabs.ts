import type { JSX } from 'preact';
import { CostTab } from './cost';
import { t } from './i18n';
import { MatrixTab } from './matrix';
import { DiffTab, RunTab } from './proof/tabs';
import { ExactTab, PartsTab } from './reader';
import type { TabProps } from './state';

export interface Tab {
  readonly id: string;
  readonly title: string;
  readonly Content: (props: TabProps) => JSX.Element;
  /** How it shows the prompt, if it does. Such a tab can be searched, folded and exported. */
  readonly reads?: 'parts' | 'exact';
}

export function tabs(): [Tab, ...Tab[]] {
  return [
    { id: 'parts', title: t('Parts'), Content: PartsTab, reads: 'parts' },
    { id: 'exact', title: t('Exact text'), Content: ExactTab, reads: 'exact' },
    { id: 'matrix', title: t('Reach'), Content: MatrixTab },
    { id: 'cost', title: t('Cost'), Content: CostTab },
    { id: 'run', title: t('Last run'), Content: RunTab },
    { id: 'diff', title: t('Changes'), Content: DiffTab },
  ];
}
