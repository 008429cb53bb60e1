// What the user's own text costs in each harness.

export interface CostRow {
  readonly label: string;
  /** Absent for the row that sums up the rest. */
  readonly path?: string;
  readonly bytes: number;
  readonly size: string;
}

export interface CostView {
  readonly title: string;
  readonly total: string;
  /** The share of each budget, as sentences. */
  readonly notes: readonly string[];
  readonly parts: readonly CostRow[];
  readonly later: readonly CostRow[];
}
