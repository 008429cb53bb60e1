// `npm run docs` writes it from the harnesses' patterns.
import agentFiles from './agent-files.json';

// Documents are chosen by path: SKILL.md has a language of its own, and others use that id too.
const onDisk = (pattern: string): { scheme: string; pattern: string } => ({
  scheme: 'file',
  pattern,
});

/** The files that are worth a server. */
export const AGENT_FILES = agentFiles.files;

/** Opening one of these starts the server, even where its name is not quite right. */
export const AGENT_DOCUMENTS = [agentFiles.files, agentFiles.misnamed, agentFiles.folders].map(
  onDisk,
);

/** These may be prompt files by what they hold. */
export const PLAIN_DOCUMENTS = onDisk('**/*.{[mM][dD],markdown,[tT][xX][tT]}');

const CODE = /^[ \t]*(`{3,}|~{3,})[^]*?(?:^[ \t]*\1|(?![^]))|`[^`\n]+`/gm;
const SIGN = /^[ \t]*<!--[ \t]*section[ \t]*[:：]|(?<![<\\])<<[\p{L}_][\p{L}\p{M}\p{N}_.-]*>>/mu;
const VARIABLES = /^\s*---\s(?:(?!\n---)[^]){0,20000}?\bvariables["']?[ \t]*:/;

/** A rough look for a marker, `variables` or a `<<name>>`. The server has the last word. */
export function mayBePrompt(text: string): boolean {
  return VARIABLES.test(text) || (SIGN.test(text) && SIGN.test(text.replace(CODE, '')));
}

/** A running server gets the unsaved text of these, since any may be imported or be config. */
export const SYNCED_DOCUMENTS = [
  '**/*.{[mM][dD],markdown,mdc,[tT][xX][tT],yaml,yml,json,jsonc,toml,j2,jinja,tmpl,prompt}',
  '**/{.cursorrules,.gitignore}',
].map(onDisk);
