/** What the lab's routes answer. `croupier/lab/questions` makes these. */

/** A sentence. One with a `code` can be worded from the catalogue. */
export type Said = string | { code: string; text: string; details: Record<string, Said | number> };

export type Onward = number | "first" | "next" | "back" | "same" | "stop";
export interface Step {
  /** Units on a position, or on each chip of a bet that moves. */
  bets: { name: string; units: number }[];
  wait: { length: number; negated: boolean; bet: string } | null;
  won: Onward;
  lost: Onward;
  even: Onward;
}
/** A steps file, as the editor holds it. */
export interface Drawing {
  id: string;
  title: string;
  notes: string[];
  restart: string | null;
  steps: Step[];
}
/** A built-in system's name, or one that was drawn. */
export type Chosen = string | Drawing;

export interface Catalogue {
  systems: { name: string; title: string; summary: string; takes_bet: boolean; keys: object | null }[];
  /** How many chips each bet that moves takes. */
  moving: Record<string, number>;
  most_steps: number;
  most_compared: number;
  steps_bytes: number;
  upload_bytes: number;
}

export type Line = [spin: number, bankroll: number][];
export interface Histogram {
  edges: number[];
  bars: { place: number; share: number; least: number; most: number }[];
}
export interface Charts {
  spins: number[];
  mean: number[];
  bands: Record<"5" | "25" | "50" | "75" | "95", number[]>;
  playing: number[];
  paths: Line[];
  endings: Histogram;
  /** On average, of the sessions that end ahead, and of the rest. */
  gain: number | null;
  loss: number | null;
}
export interface Tested {
  said: Said[];
  warnings: Said[];
  house_edge: number;
  /** By the keys of `croupier simulate --json`. The texts are the report's. */
  figures: Record<string, { value: number; text: string; interval: [string, string] | null }>;
  /** Unless the question declined them. */
  charts: Charts;
}
export interface Simulated {
  systems: Tested[];
  /** None, if it was solved. */
  sessions: number | null;
  stopped_early: boolean;
  may_be_solved: boolean;
  opening: number;
  command: string;
}

export interface WatchedSession {
  spins: {
    slip: string;
    pocket: string;
    step: number | null;
    stake: string;
    returned: string;
    imprisoned: string;
    bankroll: string;
  }[];
  /** Of which `spins` may be only the first. */
  length: number;
  ending: string;
  final: string;
}
export type Watched = Record<"typical" | "best" | "worst", WatchedSession> & { opening: string };

export interface Coloured {
  pocket: string;
  colour: "red" | "black" | "green";
}
export interface Read {
  spins: number;
  wheel: string;
  account: Said[];
  first: Coloured[];
}
export interface Audited {
  read: Read;
  finding: string;
  verdict: Said;
  warnings: Said[];
  /** Clockwise. */
  counts: (Coloured & { count: number })[];
  due: number;
  band: [least: number, most: number];
  tests: { name: string; found: Said; p_value: number }[];
  command: string;
}
export interface Replayed {
  read: Read;
  warnings: Said[];
  opening: number;
  systems: { said: Said[]; final: number; path: Line; fair: Histogram | null }[];
  command: string;
}

/** One way to read a file that leaves a doubt. */
export type Way = [option: string, value: string | boolean, spins: number | null];
