// wasm would quietly wrap or zero a wrong argument, so those that bypass JSON are checked here.

import { wrongType } from "./error.js";
import type { AnyId } from "./values.js";

/** Ids for a batch call. A `BigUint64Array` is the fastest. */
export type Ids = BigUint64Array | readonly AnyId[];

export function text(name: string, value: string): string {
  return typeof value === "string" ? value : wrongType(name, "a string");
}

export function bytes(name: string, value: Uint8Array): Uint8Array {
  return value instanceof Uint8Array ? value : wrongType(name, "a Uint8Array");
}

export function whole(name: string, value: AnyId): bigint {
  const exact =
    typeof value === "bigint" ||
    Number.isSafeInteger(value) ||
    (typeof value === "string" && /^\d+$/.test(value));
  const number = exact ? BigInt(value) : -1n;
  if (BigInt.asUintN(64, number) !== number) wrongType(name, "a whole number from 0 to 2^64 - 1");
  return number;
}

export function ids(name: string, values: Ids): BigUint64Array {
  if (values instanceof BigUint64Array) return values;
  if (!Array.isArray(values)) wrongType(name, "an array of ids");
  return BigUint64Array.from(values, (value: AnyId) => whole(name, value));
}

export function numbers(name: string, values: Float32Array | readonly number[]): Float32Array {
  if (values instanceof Float32Array) return values;
  const valid = Array.isArray(values) && values.every((value) => typeof value === "number");
  return valid ? Float32Array.from(values) : wrongType(name, "an array of numbers");
}
