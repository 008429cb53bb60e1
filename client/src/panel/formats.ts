import { t, type ExportFields } from '../../../server/src/protocol';

export function exportFormats(): { format: ExportFields['format']; label: string }[] {
  return [
    { format: 'text', label: t('Text') },
    { format: 'openai', label: t('OpenAI request body') },
    { format: 'anthropic', label: t('Anthropic request body') },
    { format: 'typescript', label: t('Load it in {0}', 'TypeScript') },
    { format: 'python', label: t('Load it in {0}', 'Python') },
  ];
}
