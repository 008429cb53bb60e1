/** Stops a `verify` or a `diff`. Its message is all that the user needs. */
export class ProofError extends Error {}
