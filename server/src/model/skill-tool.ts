/** The tool with which a harness's model loads a skill. */
export interface SkillTool {
  readonly name: string;
  readonly parameter: string;
  /** The skill's name, the path of its file, or a shell command that prints that file. */
  readonly takes: 'name' | 'path' | 'command';
}
