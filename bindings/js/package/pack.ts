import { bytes, text } from "./check.js";
import { wrongType } from "./error.js";
import { Handle } from "./handle.js";
import { named } from "./json.js";
import * as wasm from "./wasm/engine.js";

/** Checked facts, verbs, plans, quests, cast and lines. Any number of worlds can share one. */
export class Pack {
  readonly #handle: Handle<wasm.Pack>;

  private constructor(compile: () => wasm.Pack) {
    this.#handle = new Handle("pack", compile);
  }

  /** A pack that ships with townsfolk, such as `"standard"` or `"village"`. */
  static builtin(name: string): Pack {
    return new Pack(() => wasm.Pack.builtin(text("name", name)));
  }

  /** Compiles a pack from the text of its one file. */
  static parse(toml: string): Pack {
    return Pack.fromFiles({ "pack.toml": toml });
  }

  /** Compiles a pack from contents by path, such as `"pack.toml"` and `"text/en.ftl"`. */
  static fromFiles(files: Record<string, string | Uint8Array>): Pack {
    const encoded = Object.entries(named(files)).map(([path, file]) => ({
      path,
      contents: typeof file === "string" ? new TextEncoder().encode(file) : bytes(path, file),
    }));
    return new Pack(() => wasm.Pack.from_files(encoded));
  }

  /** Compiles a bundle from `toBytes`. */
  static fromBytes(bundle: Uint8Array): Pack {
    return new Pack(() => wasm.Pack.from_bytes(bytes("bundle", bundle)));
  }

  /** Its text, and that of the packs it builds on, as one bundle. */
  toBytes(): Uint8Array {
    return this.#handle.use((pack) => pack.to_bytes());
  }

  /** The name that the pack gives itself. */
  get name(): string {
    return this.#handle.use((pack) => pack.name());
  }

  /** Gives its memory back now, rather than when it is collected. Its worlds go on working. */
  free(): void {
    this.#handle.free();
  }

  /** @internal */
  static of(session: wasm.Session): Pack {
    return new Pack(() => session.pack());
  }

  /** @internal */
  static compiled(pack: Pack): wasm.Pack {
    if (!(pack instanceof Pack)) wrongType("pack", 'a Pack, such as Pack.builtin("standard")');
    return pack.#handle.use((compiled) => compiled);
  }
}
