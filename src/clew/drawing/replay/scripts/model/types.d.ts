// What data.py sends, once it is unpacked. Cells are flat indices.

export type Layout = "odd-r" | "even-r" | "odd-q" | "even-q" | "axial";
export type Point = [x: number, y: number];
export type Link = [from: number, to: number, price: number];

export interface Constants {
  inks: Record<string, number>;
  light: number[][];
  dark: number[][];
  sentences: Record<string, string>;
}

export interface MazeData {
  rows: number;
  columns: number;
  walls: Uint8Array;
  cost: Float64Array | null;
  passages: Uint8Array | null;
  /** The original, as a data URL. */
  picture: string | null;
  start: number | null;
  goals: number[];
  moves: number;
  layout: Layout | null;
  wrap: [vertical: boolean, horizontal: boolean];
  size: number;
  links: Link[];
}

/** A row in the table of methods. */
export interface Figures {
  name: string;
  title: string;
  visited?: number;
  /** Null if there is no route. */
  cost?: number | null;
  /** Why the method cannot search this maze. */
  refusal?: string;
}

export interface ResultData extends Figures {
  summary: string;
  /** How the maze's file was understood. */
  reading?: string;
  /** Where a route failed, the floor that its start does not lead to. */
  unreached?: Uint8Array | null;
  start: number | null;
  goals: number[];
  via: number[];
  /** Each cell less the one before. */
  route: Int32Array;
  /** In a picture, rows and columns along the middle of the route's corridors. */
  middle: { points: Float64Array; corridor: number } | null;
  search?: SearchData;
  field?: Field;
}

export interface SearchData {
  words: Record<"title" | "frontier" | "took" | "added" | "nothing" | "key" | "back", string>;
  /** For each step, the cell taken less the one before, and how many entries it added. */
  trail: Int32Array;
  counts: Int32Array;
  /** For each entry, its cell less the one that added it, and how long it waited: 0 for ever. */
  added: Int32Array;
  waits: Int32Array;
  keys: Float64Array | null;
  /** For each cell. */
  estimates: Float64Array | null;
  /** For each cell of the route: the trail that is left there, and the cells cut to reach it. */
  kept: Int32Array;
  detours: Int32Array;
}

export interface Field {
  values: Float64Array;
  /** The next cell towards the field's own, less this one. */
  onward: Int32Array;
  inward: boolean;
}
