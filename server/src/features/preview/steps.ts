/** Long work that yields wherever the server may pause it to answer a keystroke. */
export type Steps<T> = Generator<void, T, void>;
