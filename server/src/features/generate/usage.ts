// The few lines with which a program loads a prompt file.
import * as paths from '../../files/paths';
import type { Session } from '../../model/session';
import type { Value } from '../../model/values';
import { promptOf } from '../../prompt/prompt';
import { Variables } from '../../prompt/variables';
import { quoted } from './literals';
import { keywordOf } from './python';

function sourceOf(value: Value): string {
  return typeof value === 'string' ? quoted(value) : `[${value.map(quoted).join(', ')}]`;
}

export function usageOf(session: Session, language: 'python' | 'typescript'): string {
  const { file = '', scope } = session.options;
  const prompt = promptOf(session);
  const variables = new Variables(prompt, session);
  const path = paths.relativePosix(session.root, file);
  const values = [...prompt.declared]
    .filter(
      (name) =>
        session.variables.has(name) ||
        (variables.get(name) && variables.get(name)?.value === undefined),
    )
    .map((name) => [name, sourceOf(session.variables.get(name) ?? '')] as const);
  if (language === 'python') {
    const stem = paths.basename(file).replace(/\..*/, '');
    const module = `${keywordOf(stem.replace(/^\d|\W/g, '_'))}_prompt`;
    const keywords = [
      ...(scope ? [`scope=${quoted(scope)}`] : []),
      ...values.map(([name, value]) => `${keywordOf(name)}=${value}`),
    ];
    return `# preamble generate ${quoted(path)} --lang python --out ${module}.py
from ${module} import render

prompt = render(${keywords.join(', ')})
system, context, tools = prompt["system"], prompt["context"], prompt["tools"]
`;
  }
  const options = [
    ...(scope ? [`scope: ${quoted(scope)}`] : []),
    ...(values.length > 0
      ? [`variables: { ${values.map(([name, value]) => `${quoted(name)}: ${value}`).join(', ')} }`]
      : []),
  ];
  return `import { loadPrompt } from "vscode-preamble/prompt";

const prompt = await loadPrompt(${quoted(path)}${session.isTemplate(file) ? ', { template: true }' : ''});
const { system, context, tools } = prompt.render(${options.length > 0 ? `{ ${options.join(', ')} }` : ''});
`;
}
