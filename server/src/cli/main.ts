import { CommanderError } from 'commander';
import { ProofError } from '../features/shared/proof-error';
import { useLocale } from '../host/locale';
import { t } from '../i18n';
import { commands } from './commands';
import { EXIT, UsageError, warn } from './terminal';

async function main(): Promise<void> {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const system = process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : '';
  useLocale(LC_ALL || LC_MESSAGES || LANG || system);
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // The reader has seen enough, as with `| head`.
    if (error.code === 'EPIPE') return;
    warn(`preamble: ${t('The output could not be written ({0}).', error.code ?? '?')}`);
    process.exit(EXIT.usage);
  });
  try {
    await commands().parseAsync();
  } catch (error) {
    if (error instanceof UsageError || error instanceof ProofError)
      warn(`preamble: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    const isFine = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = isFine ? EXIT.fine : EXIT.usage;
  }
}

void main();
