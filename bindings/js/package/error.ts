import type { ErrorKind } from "./kinds.js";

/** A call was refused. */
export class TownsfolkError extends Error {
  override name = "TownsfolkError";

  constructor(
    /** What programs should test. */
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/**
 * Runs a call into wasm, and makes an error of its refusal or of a trap.
 * @internal
 */
export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (Array.isArray(thrown)) throw new TownsfolkError(thrown[0], thrown[1]);
    if (thrown instanceof TownsfolkError) throw thrown;
    throw new TownsfolkError("internal", `a bug in townsfolk: ${thrown}`, { cause: thrown });
  }
}

/** @internal */
export function wrongType(name: string, expected: string): never {
  throw new TownsfolkError("wrong_type", `\`${name}\` must be ${expected}`);
}
