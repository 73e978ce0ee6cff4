// The data in a tournament's page. exercises/tournament/src/page.rs writes `Results`, and
// exercises/arena/src/replay.rs writes `Story`.

import type { Tint } from "#protocol";

/** An index into `Results.names`. */
export type Entry = number;
/** One value for hill 1, and one for hill 2. */
export type Both<T> = [T, T];

export type Results = {
  names: string[];
  leftOut: number;
  /** The number of games that each pair has played. */
  runs: number;
  verdict: string;
  standings: Row[];
  highlights: { title: string; reason: string; game: number }[];
  games: Game[];
};

export type Row = {
  entry: Entry;
  rank: number;
  possibleRanks: [best: number, worst: number];
  /** In percent. */
  score: number;
  record: [won: number, drawn: number, lost: number, forfeits: number];
  /** The score against each entry, from 0 to 1. */
  against: number[];
};

export type Game = {
  entries: Both<Entry>;
  winner: Entry | null;
  cycles: number;
  /** Each completes the sentence "The queen…". */
  forfeits: Both<string | null>;
  /** The queens' answers, compressed and in Base64. */
  recording: string;
};

export type Story = {
  /** The start of the game, and then every cycle. */
  moments: Moment[];
  /** 0 for hill 1, and 1 for hill 2. */
  winner: 0 | 1 | null;
};

export type Moment = {
  hills: Both<HillFigures>;
  orders: Both<string>;
  news: { text: string; tint: Tint; isTurningPoint: boolean }[];
};

export type Figure =
  "foragers" | "warriors" | "guards" | "posted" | "food" | "delivered" | "kills" | "duels";
export type HillFigures = Record<Figure, number> & { starved: boolean };
