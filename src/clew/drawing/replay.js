
// Plays searches that were recorded in Python. Moments are counted as in playback.py: moment m is
// just after step m, and those after the last step walk the route back. Cells are flat indices.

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

// ---- The recordings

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
  const [trail, ends, route, kept] = await Promise.all(
    [packed.trail, packed.counts, packed.route, packed.kept].map(summed),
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
  return { ...packed, trail, ends, route, kept, added, left, keys, seen, taken, parent, onRoute, steps, end };
}

const ground = await unpack(data.ground, Uint8Array);
const passages = await unpack(data.passages, Uint8Array);
const searches = await Promise.all(data.searches.map(load));
let search = searches[data.first];
let moment = 0;

// ---- One moment of the chosen search

const done = (at) => Math.min(at, search.steps);
const addedBy = (at) => (at > 0 ? search.ends[done(at) - 1] : 0);
const uncut = (at) => (at > search.steps ? search.kept[search.end - at] : at);
const current = (at) => (at > search.steps ? search.route[search.end - at] : search.trail[Math.max(at - 1, 0)]);
const walked = (at) => search.route.subarray(at > search.steps || at === search.end ? search.end - at : Infinity);

/** Return the entries on the stack or queue, the next to be taken first. */
function frontier(at) {
  const { left, keys, taken, added } = search;
  const entries = [];
  for (let entry = 0, count = addedBy(at), step = done(at); entry < count; entry++) {
    if (left[entry] >= step) entries.push(entry);
  }
  if (keys) return entries.sort((a, b) => keys[a] - keys[b] || taken[added[a]] - taken[added[b]]);
  return search.words.frontier === "stack" ? entries.reverse() : entries;
}

const fillIn = (kind, facts) => data.sentences[kind].replace(/{(\w+)}/g, (_, key) => facts[key]);

function sentence(at) {
  const { route, end, cost } = search;
  const last = eventAt(at);
  if (!route.length || at < end) return last;
  return fillIn("done", { last, count: counted(route.length - 1, "step"), cost: number(cost) });
}

function eventAt(at) {
  const { words, steps, route } = search;
  const cell = current(at);
  const say = (kind, facts) => fillIn(kind, { cell: name(cell), ...words, ...facts });
  if (at === 0) return say("ready");
  if (at > steps) {
    const back = say("back", { cell: name(current(at - 1)), to: name(cell) });
    const dropped = uncut(at - 1) - uncut(at) - 1;
    const detour = words.frontier === "stack" && dropped > 0;
    return detour ? say("cut", { back, count: counted(dropped, "cell") }) : back;
  }
  const taking = say(at === 1 ? "start" : "take");
  if (at === steps) return say(route.length ? "goal" : "empty", { taking });
  const cells = Array.from(search.added.subarray(addedBy(at - 1), addedBy(at)), name);
  if (cells.length) return say("add", { taking, cells: cells.join("; ").replace(/; (?!.*;)/, " and ") });
  return say(search.taken[cell] < at ? "again" : "nothing", { taking });
}

// ---- The maze

const canvas = byId("maze");
const pen = canvas.getContext("2d");
const [cellLayer, wallLayer] = [0, 1].map(() => document.createElement("canvas"));
const pixelOf = new Uint32Array(
  Uint8Array.from(palette.join("ff").concat("ff").match(/\w\w/g), (byte) => parseInt(byte, 16)).buffer,
);
// The part of the maze in sight: its first row and column, its size in cells, and, in pixels of
// the screen, the size of a cell and the place of the first.
let view = null;
let zoom = 1;

function lookAt(cell) {
  const ratio = devicePixelRatio;
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * ratio));
  const margin = 20 * ratio;
  const [across, down] = [canvas.width, canvas.height].map((n) => Math.max(n - 1.2 * margin, 1));
  const fit = Math.min(across / columns, down / rows, 110 * ratio);
  const size = fit * zoom >= 6 ? Math.floor(fit * zoom) : fit * zoom;
  const wide = clamp(Math.floor(across / size + 1e-6), 1, columns);
  const high = clamp(Math.floor(down / size + 1e-6), 1, rows);
  view = {
    size, wide, high,
    top: clamp(rowOf(cell) - (high >> 1), 0, rows - high),
    left: clamp((cell % columns) - (wide >> 1), 0, columns - wide),
    x: Math.round(margin + (across - wide * size) / 2),
    y: Math.round(margin + (down - high * size) / 2),
    image: new ImageData(wide, high),
  };
  [cellLayer.width, cellLayer.height] = [wide, high];
  byId("zoom").hidden = zoom === 1 && size >= 24 * ratio;
  byId("in").disabled = size >= 32 * ratio;
  byId("out").disabled = zoom === 1;
  drawWalls();
}

const xOf = (cell) => view.x + ((cell % columns) - view.left + 0.5) * view.size;
const yOf = (cell) => view.y + (rowOf(cell) - view.top + 0.5) * view.size;

function inSight(cell) {
  const [row, column] = [rowOf(cell) - view.top, (cell % columns) - view.left];
  return row >= 0 && row < view.high && column >= 0 && column < view.wide;
}

function eachInSight(visit) {
  for (let row = view.top, place = 0; row < view.top + view.high; row++) {
    const first = row * columns + view.left;
    for (let cell = first; cell < first + view.wide; cell++) visit(cell, place++);
  }
}

/** Draw what stays the same while the view does: the outline, thin walls and the numbers. */
function drawWalls() {
  const { size, x, y, wide, high } = view;
  [wallLayer.width, wallLayer.height] = [canvas.width, canvas.height];
  const pen = wallLayer.getContext("2d");
  const faint = getComputedStyle(byId("order")).color;
  const thick = size >= 6 ? Math.max(2 * Math.round(size / 20), 1) : size / 4;
  const half = Math.floor(thick / 2);
  if (size >= 16 * devicePixelRatio) {
    pen.fillStyle = `${palette[WALL]}1c`;
    for (let row = 1; row < high; row++) pen.fillRect(x, y + row * size, wide * size, 1);
    for (let column = 1; column < wide; column++) pen.fillRect(x + column * size, y, 1, high * size);
  }
  pen.fillStyle = palette[WALL];
  const side = (cell, next, out, back, down) => {
    const [leaves, returns] = [passages[cell] & out, passages[next] & back];
    const [x, y] = [xOf(cell) + (down ? 0 : size / 2), yOf(cell) + (down ? size / 2 : 0)];
    if (!leaves && !returns) {
      const [w, h] = down ? [size, 0] : [0, size];
      pen.fillRect(x - w / 2 - half, y - h / 2 - half, w + thick, h + thick);
    } else if (!leaves || !returns) {
      const ahead = (leaves ? size : -size) / 6;
      pen.beginPath();
      for (const [a, b] of [[1, 0], [-0.8, 1.2], [-0.8, -1.2]]) {
        pen.lineTo(x + (down ? b : a) * ahead, y + (down ? a : b) * ahead);
      }
      pen.fill();
    }
  };
  // Walls any finer would only dim the colours. Zooming in brings them back.
  if (passages && size >= 2.5) {
    eachInSight((cell) => {
      if ((cell + 1) % columns) side(cell, cell + 1, RIGHT, LEFT, false);
      if (rowOf(cell) + 1 < rows) side(cell, cell + columns, DOWN, UP, true);
    });
  }
  const edge = passages ? Math.max(thick, 1) : 2;
  for (const [colour, width, out] of [[palette[WALL], edge, 0], [faint, 1, edge / 2 + 0.5]]) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    pen.strokeRect(x - out, y - out, wide * size + 2 * out, high * size + 2 * out);
  }
  const ratio = devicePixelRatio;
  const label = (8 + 7 * `${columns - 1}`.length) * ratio;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => n * size >= label) ?? Infinity;
  const gap = edge / 2 + 9 * ratio;
  Object.assign(pen, { fillStyle: faint, textAlign: "center", textBaseline: "middle" });
  pen.font = `${11 * ratio}px system-ui, sans-serif`;
  for (let column = view.left; column < view.left + wide; column++) {
    if (column % every === 0) pen.fillText(column, xOf(column), y - gap);
  }
  for (let row = view.top; row < view.top + high; row++) {
    if (row % every === 0) pen.fillText(row, x - gap - ratio, yOf(row * columns), 16 * ratio);
  }
}

function drawCells(fine) {
  const { seen, taken, onRoute } = search;
  const [step, lastKept] = [done(moment), uncut(moment)];
  const pixels = new Uint32Array(view.image.data.buffer);
  eachInSight((cell, place) => {
    let state = seen[cell] <= step ? WAITING : FLOOR;
    if (taken[cell] <= step) state = taken[cell] <= lastKept || onRoute[cell] ? VISITED : CUT;
    pixels[place] = pixelOf[ground[cell] + state];
  });
  for (const cell of fine ? [] : walked(moment)) {
    if (inSight(cell)) pixels[(rowOf(cell) - view.top) * view.wide + (cell % columns) - view.left] = pixelOf[ROUTE];
  }
  cellLayer.getContext("2d").putImageData(view.image, 0, 0);
  pen.imageSmoothingEnabled = view.size < 2;
  pen.drawImage(cellLayer, view.x, view.y, view.wide * view.size, view.high * view.size);
}

function stroke(ink, width, opacity, trace) {
  pen.beginPath();
  trace();
  Object.assign(pen, { strokeStyle: palette[ink], lineWidth: width, globalAlpha: opacity });
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke();
  pen.globalAlpha = 1;
}

/** Join each visited cell to the one that it was reached from. */
function drawLinks() {
  const { taken, parent } = search;
  const lastKept = uncut(moment);
  stroke(START, Math.max(view.size / 18, 1), 0.5, () =>
    eachInSight((cell) => {
      if (taken[cell] > lastKept || parent[cell] === NEVER) return;
      pen.moveTo(xOf(cell), yOf(cell));
      pen.lineTo(xOf(parent[cell]), yOf(parent[cell]));
    }),
  );
}

function write(text, cell, ink, height) {
  Object.assign(pen, { fillStyle: palette[ink], textAlign: "center", textBaseline: "middle" });
  pen.font = `600 ${height}px system-ui, sans-serif`;
  pen.fillText(text, xOf(cell), yOf(cell) + height / 16, view.size * 0.85);
}

function mark(cell, ink, letter, share = 0.32) {
  if (!inSight(cell)) return;
  const radius = Math.max(view.size, 16 * devicePixelRatio) * share;
  pen.beginPath();
  pen.roundRect(xOf(cell) - radius, yOf(cell) - radius, 2 * radius, 2 * radius, ink === GOAL ? radius / 4 : radius);
  Object.assign(pen, { fillStyle: palette[ink], strokeStyle: palette[PAPER], lineWidth: Math.max(radius / 4, 3) });
  pen.stroke();
  pen.fill();
  if (radius >= 7 * devicePixelRatio) write(letter, cell, PAPER, 1.25 * radius);
}

function drawMaze(entries) {
  const cell = current(moment);
  if (!view || !inSight(cell)) lookAt(cell);
  const { size } = view;
  const apparent = size / devicePixelRatio;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  drawCells(apparent >= 3);
  pen.save();
  pen.beginPath();
  pen.rect(view.x, view.y, view.wide * size, view.high * size);
  pen.clip();
  if (apparent >= 10) drawLinks();
  if (apparent >= 3) {
    stroke(ROUTE, Math.max(size * 0.26, 2 * devicePixelRatio), 1, () => {
      for (const cell of walked(moment)) pen.lineTo(xOf(cell), yOf(cell));
    });
  }
  pen.restore();
  pen.drawImage(wallLayer, 0, 0);
  if (search.keys && apparent >= 26) {
    for (const entry of entries.filter((entry) => inSight(search.added[entry]))) {
      write(number(search.keys[entry]), search.added[entry], WALL, Math.max(size / 4, 10 * devicePixelRatio));
    }
  }
  if (moment > 0 && moment < search.end) mark(cell, CURRENT, "", 0.38);
  for (const goal of search.goals) mark(goal, GOAL, "G");
  mark(search.trail[0], START, "S");
}

// ---- The page

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function show(at) {
  moment = clamp(at, 0, search.end);
  const { words, steps, added, keys } = search;
  const entries = frontier(moment);
  const items = entries.slice(0, LISTED).map((entry) => {
    const key = keys ? [element("small", "", number(keys[entry]))] : [];
    const fresh = entry >= addedBy(moment - 1);
    return element("li", fresh ? "new" : "", element("span", "", name(added[entry])), ...key);
  });
  if (entries.length > LISTED) items.push(element("li", "more", `+ ${number(entries.length - LISTED)} more`));
  byId("entries").replaceChildren(...items);
  byId("waiting").textContent = number(entries.length);
  const phase = moment > steps ? words.back : `step ${number(moment)} of ${number(steps)}`;
  byId("progress").textContent = `${words.title}: ${moment === search.end ? "finished" : phase}`;
  byId("sentence").textContent = sentence(moment);
  byId("scrub").value = moment;
  byId("first").disabled = byId("back").disabled = moment === 0;
  byId("last").disabled = byId("forward").disabled = moment === search.end;
  drawMaze(entries);
}

let request = null;

function pause() {
  cancelAnimationFrame(request);
  request = null;
  byId("play").textContent = "Play";
  byId("sentence").ariaLive = "polite";
}

function play() {
  if (moment === search.end) show(0);
  byId("play").textContent = "Pause";
  byId("sentence").ariaLive = "off";
  let [before, owed] = [null, 1];
  const tick = (now) => {
    // A route is far shorter than a wide search, and would flash by at the same speed.
    const limit = moment < search.steps ? Infinity : Math.max(search.route.length / 2, 8);
    owed += (Math.min(SPEEDS[byId("speed").value], limit) * Math.min(now - (before ?? now), 250)) / 1000;
    before = now;
    const next = moment + Math.floor(owed);
    owed %= 1;
    if (next > moment) show(moment < search.steps ? done(next) : next);
    if (moment === search.end) pause();
    else request = requestAnimationFrame(tick);
  };
  request = requestAnimationFrame(tick);
}

function goTo(at) {
  pause();
  show(at);
}

function changeSpeed(by) {
  byId("speed").valueAsNumber += by;
  byId("rate").textContent = `${counted(SPEEDS[byId("speed").value], "step")}/s`;
}

function changeZoom(button, by) {
  if (byId(button).disabled || byId("zoom").hidden) return;
  zoom *= by;
  refresh();
}

function refresh() {
  view = null;
  show(moment);
}

/** Switch to another search at the same step, or at its end if this one has ended. */
function choose(index) {
  if (!searches[index]) return;
  const ended = moment >= search.steps;
  search = searches[index];
  const { frontier, key } = search.words;
  byId("methods").querySelectorAll("button").forEach((button, i) => (button.ariaPressed = i === index));
  byId("holder").textContent = frontier;
  byId("order").textContent = key ? `least ${key} first` : frontier === "stack" ? "newest first" : "oldest first";
  byId("scrub").max = search.end;
  show(ended ? search.end : moment);
}

function buildTable() {
  const most = Math.max(...searches.map((each) => each.visited));
  const least = Math.min(...searches.map((each) => each.cost ?? Infinity));
  searches.forEach(({ words, visited, cost }, index) => {
    const cheapest = cost !== null && cost <= least * (1 + 1e-12) && searches.length > 1;
    const row = element(
      "tr", "",
      element("td", "", element("button", "", words.title)),
      element("td", "", number(visited)),
      element("td", cheapest ? "cheapest" : "", cost === null ? "no route" : number(cost)),
    );
    row.style.setProperty("--share", `${(100 * visited) / most}%`);
    row.onclick = () => choose(index);
    byId("methods").append(row);
  });
}

function buildKey() {
  const add = (className, background, before, after) => {
    const swatch = element("i", "");
    swatch.style.background = background;
    byId("key").append(element("li", className, before, swatch, after));
  };
  const named = {
    unseen: FLOOR, waiting: WAITING, visited: VISITED, current: CURRENT,
    "left behind": CUT, route: ROUTE, start: START, goal: GOAL,
  };
  for (const [label, ink] of Object.entries(named)) {
    add(ink === START || ink === CURRENT ? "round" : "", palette[ink], "", label);
  }
  if (data.prices) {
    const shades = `linear-gradient(to right, ${palette.slice(FLOOR, WAITING)})`;
    add("scale", shades, `cell cost ${data.prices[0]}`, data.prices[1]);
  }
}

const actions = {
  play: () => (request === null ? play() : pause()),
  back: (event) => goTo(moment - (event.shiftKey ? 10 : 1)),
  forward: (event) => goTo(moment + (event.shiftKey ? 10 : 1)),
  first: () => goTo(0),
  last: () => goTo(search.end),
  in: () => changeZoom("in", 2),
  out: () => changeZoom("out", 1 / 2),
};
const shortcuts = {
  " ": actions.play,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  Home: actions.first,
  End: actions.last,
  z: actions.in,
  x: actions.out,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};
searches.forEach((_, index) => (shortcuts[index + 1] = () => choose(index)));

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("scrub").oninput = ({ target }) => goTo(target.valueAsNumber);
byId("speed").oninput = () => changeSpeed(0);
// A control that was used with the mouse must not keep the keys for itself.
document.onclick = (event) => event.detail && document.activeElement.blur();
document.onkeydown = (event) => {
  const { key, target } = event;
  const own = key === " " ? target.tagName === "BUTTON" : key.length > 1 && target.id === "speed";
  if (own || event.ctrlKey || event.metaKey || event.altKey || !shortcuts[key]) return;
  event.preventDefault();
  shortcuts[key](event);
};

function cellUnder({ offsetX, offsetY }) {
  const row = view.top + Math.floor((offsetY * devicePixelRatio - view.y) / view.size);
  const column = view.left + Math.floor((offsetX * devicePixelRatio - view.x) / view.size);
  const cell = row * columns + column;
  return column >= 0 && column < columns && inSight(cell) ? cell : null;
}
canvas.onmousemove = (event) => {
  const cell = cellUnder(event);
  const turn = search.taken[cell] ?? NEVER;
  canvas.title = cell === null ? "" : name(cell) + (turn < NEVER ? `, taken at step ${number(turn)}` : "");
  canvas.style.cursor = turn < NEVER ? "pointer" : "";
};
canvas.onclick = (event) => {
  const turn = search.taken[cellUnder(event)];
  if (turn < NEVER) goTo(turn);
};

const style = { waiting: palette[WAITING], visited: palette[VISITED], wall: palette[WALL], aspect: columns / rows };
for (const [key, value] of Object.entries(style)) document.body.style.setProperty(`--${key}`, value);
const speedFor = (steps) => SPEEDS.findLastIndex((speed) => speed <= Math.max(steps / 10, 2));
byId("speed").max = Math.min(speedFor(Math.max(...searches.map((each) => each.end))) + 4, SPEEDS.length - 1);
byId("speed").value = speedFor(search.end);
changeSpeed(0);
buildTable();
buildKey();
choose(data.first);
new ResizeObserver(refresh).observe(byId("board"));
matchMedia("(prefers-color-scheme: dark)").onchange = refresh;
document.querySelector("main").ariaBusy = false;
