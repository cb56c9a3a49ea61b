export type { Ids } from "./check.js";
export { TownsfolkError } from "./error.js";
export type { ErrorKind } from "./kinds.js";
export { Pack } from "./pack.js";
export type * from "./records.js";
export * from "./values.js";
export { ARGUMENTS, type Batch, NOTHING, World } from "./world.js";
