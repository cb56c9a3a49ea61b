// To and from the contract's JSON.

import { wrongType } from "./error.js";

function plain(key: string, value: unknown): unknown {
  if (typeof value === "bigint") return value.toString();
  // JSON would write these as null or leave them out, which means "nothing".
  if (typeof value === "number" && !Number.isFinite(value)) wrongType(key, "a finite number");
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
    wrongType(key, "below 2^53, or an id as a bigint");
  }
  if (typeof value === "function" || typeof value === "symbol") wrongType(key, "plain data");
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set || ArrayBuffer.isView(value)) return [...(value as Set<unknown>)];
  return value;
}

export function encode(given: object): string {
  try {
    return JSON.stringify(given, plain);
  } catch (error) {
    if (error instanceof TypeError) wrongType("arguments", `plain data: ${error.message}`);
    throw error;
  }
}

export function maybe<T>(read: (json: unknown) => T, json: unknown): T | null {
  return json === null ? null : read(json);
}

/** Catches a value that was given where an object of options belongs. */
export function named<T extends object>(options: T): T {
  const isObject = typeof options === "object" && options !== null && !Array.isArray(options);
  return isObject ? options : wrongType("options", "an object");
}

/** A record as the engine gave it. */
export function snakeCase(record: unknown): unknown {
  if (typeof record !== "object" || record === null || Array.isArray(record)) return record;
  const rename = (key: string) => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(Object.entries(record).map(([k, v]) => [rename(k), snakeCase(v)]));
}
