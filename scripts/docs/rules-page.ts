import { RULES } from '../../server/src/rules';
import { exampleText, type ExampleFiles } from '../../server/src/rules/example';
import type { Rule } from '../../server/src/rules/rule';

const INTRODUCTION = `<!-- Generated from server/src/rules by \`npm run docs\`. -->

# Rules

Each rule names text that the model will not receive, or a limit that the project set. \`preamble explain RULE\` prints the same in a terminal. [preamble.yaml](config.md) changes a rule's severity or switches it off.

- **error**: a harness that applies drops the file or refuses to start, or a prompt cannot be rendered.
- **warning**: text is cut, hidden, replaced by accident, or unlikely to work.
- **info**: advice.

Where a rule has several severities, what happens in the project's harnesses decides. Each example is a whole project, and runs as a test. \`⟨text × 9⟩\` stands for that text nine times.`;

function fenced(files: ExampleFiles): string {
  const example = exampleText(files);
  const longestRun = Math.max(2, ...(example.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}text\n${example}\n${fence}`;
}

function rowOf(rule: Rule): string {
  const link = `[\`${rule.id}\`](#${rule.id.replace('/', '')})`;
  return `| ${link} | ${rule.severities.join(', ')} | ${rule.explain().what.replaceAll('|', '\\|')} |`;
}

function sectionOf(rule: Rule): string {
  const { what, why, fix } = rule.explain();
  return [
    `## ${rule.id}`,
    `${what} Severity: ${rule.severities.join(' or ')}.`,
    `**Why.** ${why}`,
    'Reported:',
    fenced(rule.example.bad),
    'Not reported:',
    fenced(rule.example.good),
    `**Fix.** ${fix}`,
  ].join('\n\n');
}

export function rulesPage(): string {
  const table = ['| Rule | Severity | Reported when |', '| - | - | - |', ...RULES.map(rowOf)];
  return [INTRODUCTION, table.join('\n'), ...RULES.map(sectionOf)].join('\n\n');
}
