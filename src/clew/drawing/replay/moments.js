// What the chosen search holds and says at one moment. Moments are counted as in playback.py:
// moment m is just after step m, and those after the last step walk the route back.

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
    const dropped = search.detours[search.end - at];
    const detour = words.frontier === "stack" && dropped > 0;
    return detour ? say("cut", { back, count: counted(dropped, "cell") }) : back;
  }
  const taking = say(at === 1 ? "start" : "take");
  if (at === steps) return say(route.length ? "goal" : "empty", { taking });
  const cells = Array.from(search.added.subarray(addedBy(at - 1), addedBy(at)), name);
  if (cells.length) return say("add", { taking, cells: cells.join("; ").replace(/; (?!.*;)/, " and ") });
  return say(search.taken[cell] < at ? "again" : "nothing", { taking });
}
