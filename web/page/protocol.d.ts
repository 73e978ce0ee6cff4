// What the page and its engine say to each other. `web/engine/src/` has the same types in Rust.

export type Start = { module: ArrayBuffer; sources: string };
/** All that it takes to start an engine. `worker` is the address of its script. */
export type Kit = Start & { worker: string };
export type FromWorker = string | { failure: string };

export type Cycle = number;
export type Cell = [row: number, column: number];
export type Way = "up" | "down" | "left" | "right";
/** One side among several, counted from 0. */
export type Side = number;
export type Ink = "plain" | "faint" | "strong" | "good" | "bad" | "marked" | Side;
export type Tinted = [text: string, ink: Ink];

export type Sign =
  | ["gatherer" | "carrier" | "soldier" | "ruin"]
  | ["marcher", Way]
  | ["trail", freshness: number]
  | ["food", pieces: number]
  | ["base", mark: string];
export type Look = [Ink, Sign];
export type Figure<Is> = { is: Is; way: Way | null; hits: number | null };
export type Piece = Figure<"hero" | "foe" | "wall">;
export type Omen = Figure<"step" | "stand" | "blocks" | "struck" | "wounded" | "dies" | "lands">;
export type Square = { at: Cell; mark: Tinted; piece: Piece | null; omen: Omen | null };

export type Table = { part: "table"; heading: string[]; rows: [Ink, string[]][] };
export type Grid = { part: "grid"; size: Cell; scale: number; squares: Square[] };
export type Land = {
  part: "map";
  size: Cell;
  scale: number;
  looks: Look[];
  /** For each sign that stays: its row, its column, and its place among the looks. */
  ground: number[];
  /** The same for each mover, and then its id. */
  movers: number[];
  legend: [Sign, meaning: string][];
};
export type Choice = { part: "choice"; label: Tinted; note: string; line: string };
export type Part =
  | { part: "line"; text: Tinted }
  | { part: "layers"; names: string[] }
  | Table
  | Grid
  | Land
  | Choice;
export type Picture = Part[];

export type Key = {
  press: string;
  label: string;
  line: string;
  isInstant: boolean;
  isIrreversible: boolean;
};
export type View = {
  /** The name of its kind. */
  game: string;
  /** `KIND` or `KIND/OFFER`. One game of each name can be in progress. */
  name: string;
  /** Tells one game from the next of its name. One that was restored has 0. */
  edition: number;
  status: string;
  isOver: boolean;
  cycle: Cycle;
  /** Whether cycles are counted from when it was loaded. */
  isLoaded: boolean;
  link: string | null;
  earliest: Cycle;
  question: string | null;
  picture: Picture;
  keys: Key[];
  sights: string[];
  closeUp: { name: string; seen: [Cell, Picture] | null } | null;
};

export type Moment = { cycle: Cycle; inputs: number };
export type Happening = {
  line: Tinted;
  moment: Moment;
  text: string | null;
  isTurningPoint: boolean;
};
export type Gauge = [what: string, mark: string, ink: Ink, value: number];
export type Sample = { cycle: Cycle; gauges: Gauge[] };
export type Trouble = { place: string | null; cause: string; isWarning: boolean };
export type Progress = { done: number; total: number | null };
export type StoredFile = { text: string; date: string };
export type Changes = Record<string, StoredFile | null>;
export type Document = { name: string; text: string };
export type Checkpoint = { world: string; links: Record<string, string>; identities?: object };

export type Values = Record<string, string>;
export type Signature = { from: string; to: string; method: string };
export type Source = {
  file: string;
  line: number;
  function: [first: number, last: number] | null;
  block: number | null;
  isDefault: boolean;
};
export type Stop = {
  heading: string;
  pattern: string | null;
  source: Source | null;
  caller: Source | null;
  over: number;
  out: number;
  backOver: number;
} & (
  | { kind: "call"; call: Signature; args: Values; state: Values }
  | { kind: "return"; call: Signature; result: string; remark: string; state: Values }
  | { kind: "note" | "told"; text: string }
);
export type Code = Tinted[][];
export type Trace = { stops: Stop[]; ending: string | null; files: Record<string, Code> };

export type Order =
  | { to: "sync"; files: Changes }
  | { to: "restore"; checkpoint: Checkpoint }
  | { to: "follow"; link: string }
  | { to: "show"; game: string }
  | { to: "type"; line: string }
  | { to: "run"; cycles: Cycle }
  | { to: "goBack"; cycle: Cycle }
  | { to: "watch"; sight: string | null }
  | { to: "feed"; file: Document; theirs: Document | null }
  | { to: "explain"; moment: Moment; text: string | null }
  | { to: "load" | "remove"; name: string }
  | { to: "upload" | "keep"; file: Document }
  | { to: "goOn" | "stop" };

export type Report = {
  /** A report of progress may have none, and then has nothing else either. */
  view: View | null;
  progress: Progress | null;
  events: Happening[];
  samples: Sample[];
  remarks: string[];
  troubles: Trouble[];
  picture: Picture | null;
  output: string[];
  trace: Trace | null;
  files: Changes;
  /** The name that a save has been given. */
  kept: string | null;
  /** The page adds this, if the user has stopped the work. */
  isStopped?: true;
};

export type Setting = {
  name: string;
  about: string;
  takes: "nothing" | "value" | "file";
  form: string;
  default: string | null;
  /** The extension point whose members it names, if it does. */
  names: string | null;
};
export type Content = { point: string; name: string; about: string };
export type Duels = { point: string; core: string; stacks: [string[], string[]] };
export type Offer = { name: string; about: string; settings: [string, string][] };
export type Kind = {
  name: string;
  about: string;
  isStepped: boolean;
  settings: Setting[];
  offers: Offer[];
  content: Content[];
  reads: [name: string, sample: string] | null;
  duels: Duels | null;
};
export type Listed = { name: string; title: string; about: string };
export type Catalogue = {
  games: Kind[];
  lessons: [full: Listed[], short: Listed[], ofPlugins: Listed[]];
};

export type Tag =
  | ("h1" | "h2" | "h3" | "h4" | "p" | "blockquote" | "ol" | "ul" | "li" | "hr")
  | ("table" | "tr" | "th" | "td" | "em" | "strong" | "code" | "br");
export type Prose =
  | { node: "text" | "console" | "diagram"; text: string }
  | { node: "element"; tag: Tag; children: Prose[] }
  | { node: "lesson"; name: string; children: Prose[] }
  | { node: "link"; address: string; children: Prose[] }
  | { node: "file"; path: string; children: Prose[] }
  | { node: "code"; file: string | null; lines: Code }
  | { node: "scene" };

export type Result<T> = { Ok: T } | { Err: string };
export type Saved = { name: string; date: string; contents: Result<string> };

/** Each query, with what it takes and what it gives. */
export type Queries = {
  catalogue: [object, Catalogue];
  lesson: [{ name: string }, [name: string, Prose[]]];
  scene: [{ name: string }, Trace];
  checkpoints: [object, Record<string, Checkpoint>];
  world: [object, string];
  gameOf: [{ link: string }, string | null];
  games: [object, [name: string, status: string][]];
  saves: [object, Saved[]];
  save: [{ name: string }, string];
  preview: [{ line: string }, Picture | null];
  lineFor: [{ cell: Cell }, string | null];
  sightAt: [{ cell: Cell }, string | null];
  odds: [{ stacks: [string[], string[]] }, [percent: number, line: string]];
  completions: [{ before: string; typed: string }, string[]];
};
