/** Preamble's own limits, far above real use. Past one, a finding or `unchecked` says so. */
export const LIMITS = {
  fileBytes: 8 * 1024 * 1024,
  /** Characters in one YAML document or frontmatter block. */
  yamlLength: 512 * 1024,
  /** Levels of nesting in YAML or JSON. */
  nesting: 64,
  /** Values in one YAML document, with every alias expanded. */
  yamlValues: 50_000,
  includeDepth: 32,
  /** Files that one prompt or instruction file may pull in. */
  includedFiles: 2_000,
  /** A prompt's scopes times its sections and variables, since each scope is assembled. */
  scopedParts: 100_000,
  /** `@words` that are tried as imports, in one instruction file and all that it pulls in. */
  mentions: 20_000,
  /** Characters that imports or variables may expand one text to. */
  expandedLength: 16 * 1024 * 1024,
  /** Instruction files, skills and prompts in one project or skill root. */
  agentFiles: 50_000,
  /** Folders visited in one project or skill root. */
  folders: 200_000,
  /** One record of a session log, and what a zstd frame in it may need kept in memory. */
  logRecordBytes: 16 * 1024 * 1024,
  logWindowBytes: 32 * 1024 * 1024,
  /** Commits that are searched for a path that is gone. */
  commits: 10_000,
  /** Paths, commands or names of one file that a rule looks up. */
  references: 5_000,
  /** Earlier versions of files that are searched for a name that is gone. */
  earlierVersions: 10_000,
  /** Bytes of a project's code that are searched for the names in its agent files. */
  codeBytes: 256 * 1024 * 1024,
  /** Variables of one template, each of which is compared with the others. */
  comparedVariables: 1_000,
  linkHops: 40,
  globLength: 1_024,
  /** Matching a glob takes time that grows as a power of their number. */
  globStars: 6,
  /** Findings of one rule in one file. */
  findingsPerRule: 1_000,
} as const;
