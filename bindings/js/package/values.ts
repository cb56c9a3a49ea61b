/** Time is a whole number of game milliseconds since midnight before day 1. */
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** An id as calls give it back: a number, or from 2^53 up a string of digits. */
export type Id = number | string;

/** An id as calls take it. */
export type AnyId = Id | bigint;

/** Who or what has an item. */
export type Holder<I = Id> = { character: I } | { place: I } | "nowhere";

/** What a fact is about. */
export type Subject<I = Id> = { character: I } | { place: I } | { item: I } | "world";

/** A flag, a number, a word, an id or nothing. The pack says which. */
export type Value = boolean | number | string | null;

/** A value, or an id that says what it is of. */
export type Argument = Value | bigint | Subject<AnyId> | { event: AnyId } | { quest: AnyId };

/** One of several cases, in the engine's own form: its name, or an object with that one key. */
export type Variant = string | Record<string, unknown>;

interface Particulars {
  /** To whom, or about whom. */
  target?: AnyId | null;
  /** A third person. */
  other?: AnyId | null;
  item?: AnyId | null;
  place?: AnyId | null;
  amount?: number;
  /** A keyword, a topic or a kind of thing. */
  word?: string | null;
}

/** What an event or a speech can carry. */
export interface Details extends Particulars {
  /** The event that it tells of. */
  about?: AnyId | null;
  /** The quest that it concerns. */
  quest?: AnyId | null;
}

/** What a quest can carry. */
export interface Terms extends Particulars {
  /** The event behind it. */
  cause?: AnyId | null;
  /** The quest that it serves. */
  parent?: AnyId | null;
  reward?: number;
}
