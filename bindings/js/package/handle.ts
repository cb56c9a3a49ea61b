import { guarded, TownsfolkError } from "./error.js";

/** Something in wasm memory, which is an error to use once it has been freed. */
export class Handle<T extends { free(): void }> {
  #held: T | null;

  constructor(
    readonly sort: string,
    make: () => T,
  ) {
    this.#held = guarded(make);
  }

  use<R>(work: (held: T) => R): R {
    const held = this.#held;
    if (!held) throw new TownsfolkError("stale_handle", `this ${this.sort} has been freed`);
    return guarded(() => work(held));
  }

  free(): void {
    const held = this.#held;
    this.#held = null;
    guarded(() => held?.free());
  }
}
