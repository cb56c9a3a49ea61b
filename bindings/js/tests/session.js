// Plays the contract's recorded session. This runs in Node and in the browser.

import { Pack, TownsfolkError, World } from "townsfolk";

/**
 * Makes each call, and says which replies differ from Rust's.
 * @param {string} tsv
 */
export function play(tsv) {
  const world = new World(Pack.builtin("village"), 7);
  const differing = [];
  // As the package gives them: an id that a number would round is a string.
  const parse = (/** @type {string} */ json) =>
    JSON.parse(json.replace(/(?<=[:,[])\d{17,}(?=[,\]}])/g, '"$&"'));
  for (const line of tsv.trimEnd().split("\n")) {
    const [name, given, reply] = line.split("\t");
    let ours;
    try {
      // The session names its arguments, so it goes in beneath the typed methods.
      ours = JSON.stringify(world["call"](name, parse(given)));
    } catch (error) {
      if (!(error instanceof TownsfolkError)) throw error;
      ours = `!${error.kind}`;
    }
    if (ours !== (reply.startsWith("!") ? reply : JSON.stringify(parse(reply)))) differing.push(line);
  }
  return { differing, hash: world.stateHash(), save: [...world.save()] };
}
