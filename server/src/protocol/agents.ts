// Choosing the harnesses of a project.

export interface AgentChoice {
  readonly id: string;
  readonly title: string;
  /** Why it applies, or would if the config named none. Absent where nothing shows it. */
  readonly reason?: string;
  readonly isProposed: boolean;
}

/** In both, `path` decides the project. */
export interface AgentRequests {
  'preamble/agents': { params: { path: string }; result: AgentChoice[] };
  /** Edits the config through the editor, and does not save it. */
  'preamble/nameAgents': {
    params: { path: string; ids: string[] };
    result: { config: string; isApplied: boolean };
  };
}
