// Draws the maze at the current moment.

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
