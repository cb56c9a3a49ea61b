import { Calls } from "./calls.js";
import { bytes, ids, type Ids, numbers, text, whole } from "./check.js";
import { guarded } from "./error.js";
import { Handle } from "./handle.js";
import { encode } from "./json.js";
import { Pack } from "./pack.js";
import { type Changes, readChanges } from "./records.js";
import { Session } from "./wasm/engine.js";

/** How many arguments each start in a batch has room for. */
export const ARGUMENTS = 4;

/** Nobody, nowhere or no word, in a batch. */
export const NOTHING = 2n ** 64n - 1n;

/** The actions of one step. Handle the cancels first, then the starts. */
export interface Batch {
  /** The tickets of actions to stop. */
  cancels: BigUint64Array;
  /** Whose each of those is. */
  cancelled: BigUint64Array;
  /** The tickets of actions to start. `who`, `verbs` and `resumed` run parallel to this. */
  tickets: BigUint64Array;
  /** Who acts. */
  who: BigUint64Array;
  /** A position in `World.verbs()`. */
  verbs: Uint32Array;
  /** 1 if the action was begun before and interrupted. */
  resumed: Uint8Array;
  /** `ARGUMENTS` for each start: an id, 0 or 1, a position in `World.words()`, or `NOTHING`. */
  args: BigUint64Array;
  /** The same memory as `args`, for reading those that are numbers. */
  numbers: Float64Array;
  /** How many lines and quest changes `World.news()` has from this step. */
  newsCount: number;
}

/**
 * The minds of a game's characters.
 *
 * Tell it the time, facts, who is where, what happened before whom, and how actions ended. It gives
 * back actions to start and cancel, speech, and quest changes. A call that throws has changed
 * nothing, unless it is a batch call: there, the entries before the one that is refused stand.
 */
export class World extends Calls {
  readonly #handle: Handle<Session>;

  /** An empty world at time 0. The same pack, seed and calls give the same results. */
  constructor(pack: Pack, seed?: number | bigint);
  /** @internal */
  constructor(session: Session);
  constructor(from: Pack | Session, seed: number | bigint = 0) {
    super();
    this.#handle = new Handle("world", () =>
      from instanceof Session ? from : Session.create(Pack.compiled(from), whole("seed", seed)),
    );
  }

  /**
   * Reads a save from any language. The pack may have been edited since: see `changes`. The next
   * step starts again, marked as resumed, every action that was under way.
   */
  static load(pack: Pack, save: Uint8Array): World {
    return new World(guarded(() => Session.load(Pack.compiled(pack), bytes("save", save))));
  }

  /** `load` for a game whose own save holds the actions under way: none is started again. */
  static restore(pack: Pack, save: Uint8Array): World {
    return new World(guarded(() => Session.restore(Pack.compiled(pack), bytes("save", save))));
  }

  /** The game's own bytes in a save. */
  static attachmentOf(save: Uint8Array): Uint8Array {
    return guarded(() => Session.attachment_of(bytes("save", save)));
  }

  /** The world after the first so many calls of a recording, or after all of them. */
  static replay(recording: Uint8Array, calls?: number): World {
    const most = calls === undefined ? calls : Math.min(Number(whole("calls", calls)), 2 ** 32 - 1);
    return new World(guarded(() => Session.replay(bytes("recording", recording), most)));
  }

  protected override call(name: string, given: object): unknown {
    const json = encode(given);
    return JSON.parse(this.#handle.use((session) => session.call(name, json)));
  }

  /** The pack that it runs on. */
  get pack(): Pack {
    return this.#handle.use((session) => Pack.of(session));
  }

  /** The whole world as bytes, with any of the game's own under the same checksum. */
  save(attachment: Uint8Array = new Uint8Array()): Uint8Array {
    return this.#handle.use((session) => session.save(bytes("attachment", attachment)));
  }

  /** Every call since `record(true)`, with the pack and the world as it then was. */
  recording(): Uint8Array {
    return this.#handle.use((session) => session.recording());
  }

  /** Moves the world onto an edited pack, and says what that kept, restarted or dropped. */
  switchPack(pack: Pack): Changes {
    this.#handle.use((session) => session.switch_pack(Pack.compiled(pack)));
    return readChanges(this.call("changes", {}));
  }

  /** `advanceTo` for crowds. Speech and quest changes wait in `news` until the next step. */
  step(now: number): Batch {
    return this.#handle.use((session) => {
      const newsCount = session.step(whole("now", now));
      const args = session.args();
      return {
        cancels: session.cancels(),
        cancelled: session.cancelled(),
        tickets: session.tickets(),
        who: session.who(),
        verbs: session.verbs(),
        resumed: session.resumed(),
        args,
        numbers: new Float64Array(args.buffer),
        newsCount,
      };
    });
  }

  /** Says that these actions are done. Returns how many had not ended already. */
  finishAll(tickets: Ids): number {
    return this.#handle.use((session) => session.finish_all(ids("tickets", tickets)));
  }

  /** Says where each character now is. `NOTHING` is between places. */
  setPlaces(who: Ids, places: Ids): void {
    const given = [ids("who", who), ids("places", places)] as const;
    this.#handle.use((session) => session.set_places(...given));
  }

  /** Sets a fact that is a number or a flag (0 or 1), for many characters, places or items. */
  setNumbers(fact: string, subjects: Ids, values: Float32Array | readonly number[]): void {
    const given = [text("fact", fact), ids("subjects", subjects), numbers("values", values)] as const;
    this.#handle.use((session) => session.set_numbers(...given));
  }

  /** Sets a fact that is an id or a position in `words`, for many. `NOTHING` clears it. */
  setIds(fact: string, subjects: Ids, values: Ids): void {
    const given = [text("fact", fact), ids("subjects", subjects), ids("values", values)] as const;
    this.#handle.use((session) => session.set_ids(...given));
  }

  /** `tell` for many pairs. Returns how many listeners learned something. */
  tellAll(tellers: Ids, listeners: Ids): number {
    const given = [ids("tellers", tellers), ids("listeners", listeners)] as const;
    return this.#handle.use((session) => session.tell_all(...given));
  }

  /** Gives its memory back now, rather than when it is collected. */
  free(): void {
    this.#handle.free();
  }
}
