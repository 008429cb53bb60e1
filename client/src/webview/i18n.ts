import { useTranslations } from '../../../server/src/protocol';

export { plainText, t, withThousands as count } from '../../../server/src/protocol';

useTranslations(JSON.parse(document.body.dataset.translations ?? '{}') as never);
