// Agent programs whose files Preamble knows by name alone.

export interface OtherTool {
  readonly id: string;
  readonly title: string;
  /** Its files, and its folders of them, from a project's folder. */
  readonly places: readonly string[];
}

function tool(title: string, ...places: string[]): OtherTool {
  return { id: title.toLowerCase().replaceAll(' ', '-'), title, places };
}

export const OTHER_TOOLS: readonly OtherTool[] = [
  tool('Amazon Q', '.amazonq/rules'),
  tool('Antigravity', '.agent/rules', '.agent/workflows'),
  tool('Augment', '.augment/rules', '.augment-guidelines'),
  tool('Cline', '.clinerules'),
  tool('CodeBuddy', 'CODEBUDDY.md', '.codebuddy/rules'),
  tool('Continue', '.continue/rules'),
  tool('Crush', 'CRUSH.md'),
  tool('Goose', '.goosehints'),
  tool('iFlow', 'IFLOW.md'),
  tool('Junie', '.junie/guidelines.md'),
  tool('Kilo Code', '.kilocode/rules'),
  tool('Kiro', '.kiro/steering'),
  tool('Lingma', '.lingma/rules'),
  tool('Roo Code', '.roorules', '.roo/rules'),
  tool('Trae', '.trae/rules'),
  tool('Warp', 'WARP.md'),
  tool('Windsurf', '.windsurfrules', '.windsurf/rules', '.windsurf/workflows'),
];
