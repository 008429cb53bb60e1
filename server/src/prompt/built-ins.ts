import { t } from '../i18n';
import type { Session } from '../model/session';
import type { ToolSchema } from '../syntax/prompt';

interface BuiltIn {
  description(): string;
  value(session: Session, tools: readonly ToolSchema[]): string;
}

const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'Darwin', win32: 'Windows' };

export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map(
  Object.entries<BuiltIn>({
    os: {
      description: () => t('The operating system: Linux, Darwin or Windows.'),
      value: ({ platform }) => SYSTEMS[platform] ?? 'Linux',
    },
    cwd: { description: () => t('The working folder.'), value: ({ cwd }) => cwd },
    date: { description: () => t("Today's date, as YYYY-MM-DD."), value: ({ date }) => date },
    scope: {
      description: () => t('The name of the chosen scope. Empty if none is chosen.'),
      value: ({ options }) => options.scope ?? '',
    },
    'tools.json': {
      description: () => t('The tools as a JSON array.'),
      value: (_, tools) => (tools.length > 0 ? JSON.stringify(tools, null, 2) : ''),
    },
    'tools.markdown': {
      description: () => t('The tools as a Markdown list of names and descriptions.'),
      value: (_, tools) =>
        tools
          .map(
            ({ type, name = String(type), description = '' }) =>
              `- \`${name}\`: ${oneLine(description)}`,
          )
          .join('\n'),
    },
    'tools.xml': {
      description: () => t('The tools as XML, with their parameters.'),
      value: (_, tools) =>
        tools.length > 0 ? ['<tools>', ...tools.map(toolElement), '</tools>'].join('\n') : '',
    },
  }),
);

export function isAboutTools(name: string): boolean {
  return name.startsWith('tools.') && BUILT_INS.has(name);
}

function oneLine(text: string): string {
  const lines = text.split(/[\r\n]/);
  if (lines.length === 1) return text;
  return lines.flatMap((line) => line.trim() || []).join(' ');
}

function toolElement({
  type,
  name = String(type),
  description = '',
  parameters = {},
}: ToolSchema): string {
  const texts = { name, description: oneLine(description), parameters: JSON.stringify(parameters) };
  const children = Object.entries(texts).map(
    ([tag, text]) => `<${tag}>${escapeXml(text)}</${tag}>`,
  );
  return `<tool>${children.join('')}</tool>`;
}

function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
