// Unpacks the searches that were recorded in Python. Cells are flat indices.
// replay.py joins the scripts into one module, so each sees the names of those before it.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { rows, columns, palette } = data;
const { FLOOR, WAITING, CUT, VISITED, WALL, ROUTE, CURRENT, START, GOAL, PAPER } = data.inks;
const [UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8];
const NEVER = 2 ** 31 - 1;
const LISTED = 40;
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 150, 400, 1e3, 2500, 6e3, 15e3, 4e4, 1e5, 3e5];

const rowOf = (cell) => Math.floor(cell / columns);
const name = (cell) => `${rowOf(cell)},${cell % columns}`;
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const decimal = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 }).format;
const number = (value) => (value >= 1 && value < 1e12 ? decimal(value) : `${+value.toPrecision(3)}`);
const counted = (count, thing) => `${number(count)} ${thing}${count === 1 ? "" : "s"}`;

async function unpack(text, Type) {
  if (text === null) return null;
  const letters = atob(text);
  const packed = new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const width = Type.BYTES_PER_ELEMENT;
  const count = planes.length / width;
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0; plane < width; plane++) {
    for (let i = 0; i < count; i++) bytes[i * width + plane] = planes[plane * count + i];
  }
  return new Type(bytes.buffer);
}

async function summed(text) {
  const values = await unpack(text, Int32Array);
  for (let i = 1; i < values.length; i++) values[i] += values[i - 1];
  return values;
}

async function load(packed) {
  const [trail, ends, route, kept, detours] = await Promise.all(
    [packed.trail, packed.counts, packed.route, packed.kept, packed.detours].map(summed),
  );
  const added = await unpack(packed.added, Int32Array);
  const left = await unpack(packed.waits, Int32Array);
  // Keys come as hundredths or, if those would not do, negated.
  const keys = (await unpack(packed.keys, Float64Array))?.map((key) => (key > 0 ? key / 100 : 0 - key));
  const [seen, taken, parent] = [0, 1, 2].map(() => new Int32Array(rows * columns).fill(NEVER));
  for (let step = 0, entry = 0; step < trail.length; step++) {
    taken[trail[step]] = Math.min(taken[trail[step]], step + 1);
    for (; entry < ends[step]; entry++) {
      const cell = (added[entry] += trail[step]);
      left[entry] = left[entry] ? left[entry] + step : NEVER;
      seen[cell] = Math.min(seen[cell], step + 1);
      parent[cell] = trail[step];
    }
  }
  const onRoute = new Uint8Array(rows * columns);
  for (const cell of route) onRoute[cell] = 1;
  const steps = trail.length;
  const end = steps + Math.max(route.length - 1, 0);
  return { ...packed, trail, ends, route, kept, detours, added, left, keys, seen, taken, parent, onRoute, steps, end };
}

const ground = await unpack(data.ground, Uint8Array);
const passages = await unpack(data.passages, Uint8Array);
const searches = await Promise.all(data.searches.map(load));
let search = searches[data.first];
let moment = 0;
