// The page around the maze: the stack or queue, the table, the key and the controls.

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
