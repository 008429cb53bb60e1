export type SkillDraft =
  | { readonly fault: string }
  | { readonly fault?: undefined; readonly text: string; readonly places: readonly SkillPlace[] };

export interface SkillPlace {
  readonly path: string;
  /** Its root, as people know it. */
  readonly label: string;
  /** "dsh and Codex". */
  readonly harnesses: string;
}

export interface NewSkillRequests {
  /** `path` decides the project. The best place comes first. `…` in the text is for the user to fill. */
  'preamble/draftSkill': {
    params: { path: string; name: string };
    result: SkillDraft;
  };
}
