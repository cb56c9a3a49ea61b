/** Time is a whole number of game milliseconds since midnight before day 1. */
export const SECOND = 1000;
/** A game minute. */
export const MINUTE = 60 * SECOND;
/** A game hour. */
export const HOUR = 60 * MINUTE;
/** A game day. */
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
