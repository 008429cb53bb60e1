// Documents are chosen by path: SKILL.md has a language of its own, and others use that id too.
const onDisk = (pattern: string): { scheme: string; pattern: string } => ({
  scheme: 'file',
  pattern,
});

/** The files that are worth a server. package.json's `activationEvents` name the same ones. */
export const AGENT_FILES =
  '**/{AGENTS*.md,CLAUDE*.md,GEMINI.md,SOUL.md,HERMES.md,.hermes.md,SKILL.md,skill.md,*.system.md,preamble.yaml}';

/** Opening one of these starts the server, even where its name is not quite right. */
export const AGENT_DOCUMENTS = [
  AGENT_FILES,
  '**/{[aA][gG][eE][nN][tT][sS],[aA][gG][eE][nN][tT],[cC]laude,[gG]emini,[sS][kK][iI][lL][lL]}.[mM][dD]',
  '**/.{agents,claude,codex,dsh,gemini,hermes,opencode,qwenpaw}/**',
].map(onDisk);

/** A running server gets the unsaved text of these, since any may be imported or be config. */
export const SYNCED_DOCUMENTS = [
  '**/*.{[mM][dD],markdown,mdc,txt,yaml,yml,json,jsonc,toml,j2,jinja,tmpl,prompt}',
  '**/{.cursorrules,.gitignore}',
].map(onDisk);
