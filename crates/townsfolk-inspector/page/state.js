// What the page is showing, and how it asks the server. The view, the chosen character and the
// chosen event live in the address, so that links and the back button work.

export const state = {
  /** @type {Status} */
  status: { kind: "attached", name: "", now: 0, population: 0 },
  /** What went wrong with the last thing that the user did. */
  complaint: "",
  /** Counts changes that call for the page to be drawn again. */
  changes: 0,
  /** Cuts short the wait for the next refresh. */
  wake: () => {},
};

export function changed() {
  state.changes += 1;
  state.wake();
}

/** @param {string} name */
export const chosen = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** The address of this page with some choices changed. @param {Record<string, string | number | null>} choices */
export function address(choices) {
  const all = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(choices)) {
    if (value === null) all.delete(name);
    else all.set(name, String(value));
  }
  return `#${all}`;
}

/** @param {unknown} question @returns {Promise<any>} */
export async function ask(question) {
  const response = await fetch("ask", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(question) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/** Asks for something to be done, and shows why if it cannot be. @param {unknown} question */
export async function order(question) {
  state.complaint = await ask(question).then(() => "", reason);
  changed();
}

/** @param {string} line */
export const command = (line) => order({ village: { command: { line } } });

/** @param {number} time */
export const seek = (time) => order({ clock: { seek: time } });
