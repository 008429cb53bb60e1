/** Something that the user can put right: shown as one message, without a stack. */
export class Refusal extends Error {}
