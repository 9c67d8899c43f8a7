// What the playground's server sends and takes, beyond what the replay page knows.

import type { MazeData } from "#replay/model/types.js";

/** The maze being edited, as document.py reads it. Edits replace it, and share its other arrays. */
export interface Doc extends MazeData {
  name: string;
  cutCorners: string;
  lengths: number[] | null;
  pay: string;
  /** A factor of 0 forbids the step. */
  directionCost: [down: number, right: number, factor: number | Float64Array][];
  inflated: boolean;
  frame: object | null;
  /** A picture that is to be read again once it has its ends. */
  unread?: Upload | null;
}

export interface Upload {
  /** Contents in base 64, by name. */
  files: Record<string, string>;
  options: object;
}

/** A file that was read, or the choices that would let it be. */
export type Opened =
  | { note: string; maze: Doc }
  | { note: string; choices: { label: string; options: object }[]; upload: Upload };

export interface Setup {
  opened: Opened | null;
  limits: { bytes: number; cells: number };
  methods: Record<string, string>;
  generators: string[];
}
