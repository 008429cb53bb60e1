import { t, type ExportFields, type Setup } from '../../../server/src/protocol';

type Format = ExportFields['format'];

interface ExportFormat {
  readonly format: Format;
  readonly label: string;
  /** Of the document that it opens as. Only a request body is JSON. */
  readonly language: string;
}

/** By harness, where it is known to speak one API only. */
const OWN_FORMATS: Readonly<Record<string, Format>> = { codex: 'openai-responses' };

export function firstFormat(setup: Setup | undefined): Format {
  return OWN_FORMATS[setup?.harness ?? ''] ?? 'text';
}

export function exportFormats(setup?: Setup): ExportFormat[] {
  const all: ExportFormat[] = [
    { format: 'text', label: t('Text'), language: 'markdown' },
    { format: 'openai', label: t('{0} request body', 'OpenAI Chat Completions'), language: 'json' },
    {
      format: 'openai-responses',
      label: t('{0} request body', 'OpenAI Responses'),
      language: 'json',
    },
    { format: 'anthropic', label: t('{0} request body', 'Anthropic'), language: 'json' },
    { format: 'typescript', label: t('Load it in {0}', 'TypeScript'), language: 'typescript' },
    { format: 'python', label: t('Load it in {0}', 'Python'), language: 'python' },
  ];
  const first = firstFormat(setup);
  return all.sort((a, b) => Number(b.format === first) - Number(a.format === first));
}

export function languageOf(format: Format): string | undefined {
  return exportFormats().find((each) => each.format === format)?.language;
}
