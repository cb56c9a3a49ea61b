// The JSON that the server sends. Times are game milliseconds.

interface Person { id: string; name: string; dead: boolean }
interface Place { id: string; name: string }
interface Point { x: number; y: number }
interface Listing<Row> { rows: Row[]; more: number }

interface Status {
  kind: "village" | "save" | "recording" | "attached";
  name: string; now: number; population: number; failure?: string | null;
  clock?: { start: number; frontier: number; speed: number; goal: number | null };
  village?: {
    mapped: boolean; towns: number; player: Person | null; busy: boolean; acts: number; skipsLulls: boolean;
    edit: { count: number; ok: boolean; text: string } | null;
  };
}

interface Source { file: string; line: number }
interface Tested { text: string; source: Source; holds: boolean; values: [string, string][]; remark: string | null }
interface Intention {
  strategy: string; priority: number; source: Source; stage: "running" | "suspended" | "queued";
  step: string; step_source: Source; bindings: [string, string][]; because: Tested[];
}
interface PassedOver { strategy: string; priority: number; source: Source; words: string; tests: Tested[]; waiting: boolean }
interface Memory {
  event: number; text: string; time: number; source: Person | null; weight: number; fades: number;
  settled: boolean; refuted: boolean; untrue: boolean;
}
interface Opinion {
  of: Person; tie: string | null; regard: number; believedDead: boolean;
  feelings: [string, number][]; causes: [number, Memory][];
}
interface Mind {
  who: Person; kind: string | null; role: string | null; place: Place | null; status: string; takenOver: boolean;
  intentions: Intention[]; passedOver: PassedOver[]; memories: Memory[]; opinions: Opinion[];
  facts: [string, string][]; items: string[];
}

interface Room { place: Place; people: Person[]; more: number; exits: Place[] }
interface Society {
  people: Person[]; emotions: { name: string; valence: number }[];
  feelings: [from: number, to: number, emotion: number, strength: number][];
}

interface Headline { event: number; text: string; time: number; knowers: number; untrue: boolean }
interface Branch { who: Person; parent: number | null; time: number | null; how: string; moved: number }
interface Tale {
  headline: Headline; spread: [time: number, knowers: number][]; tree: Branch[]; undated: number;
  place: Place | null; inventor: Person | null; original: Headline | null; versions: Headline[];
}

interface Quest {
  id: number; kind: string; state: string; asked: number; giver: Person; taker: Person; task: string;
  reason: string; ending: string | null; deadline: number; reward: number; steps: string[]; stepsDone: number;
  chain: { time: number | null; text: string; event?: number; untrue?: boolean }[];
}
interface Entry { time: number; text: string; sort: "event" | "quest" | "death"; id: string }

interface Site extends Point { place: Place }
interface Ground {
  name: string; width: number; height: number; kinds: [name: string, open: boolean][]; tiles: number[]; sites: Site[];
}
interface Figure extends Point { who: Person; doing: string | null; said: [time: number, words: string] | null }
interface Scene { figures: Figure[]; followed: (Point & { town: number }) | null }
interface Player { place: Place | null; company: Person[]; transcript: [typed: boolean, text: string][]; suggestions: string[] }

interface Fighter extends Point {
  name: string; side: string; role: string | null; health: number; full: number; alive: boolean;
  target: number | null; step: string | null;
}
interface Fight {
  rounds: [story: string[], field: Fighter[]][]; winner: string | null;
  hazards: [x: number, y: number, radius: number][]; encounter: string; policies: string[];
}
interface Odds { policy: string; fights: number; rate: number; interval: [number, number] }

/** What `h` takes as children. */
type Child = Node | string | number | false | null | undefined | Child[];
