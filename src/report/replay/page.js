"use strict";

const byId = (id) => document.getElementById(id);
const { about, frames: packed } = JSON.parse(byId("game").textContent);
const turns = packed.map(([map, counts, kills, bites]) => ({ map, counts, kills, bites }));
const last = turns.length - 1;

// Zombies, victims and hunters: the exercise's colours, and a shape each.
const COLOURS = ["#f5413d", "#4c8dff", "#ffd43b"];
const SHAPES = [
  "M.08 .08H.92V.92H.08Z",
  "M.1 .5a.4 .4 0 1 0 .8 0a.4 .4 0 1 0-.8 0",
  "M.5 .02L.98 .5L.5 .98L.02 .5Z",
].map((outline) => new Path2D(outline));
const OBSTACLE = "#6b7280";
const KILL = new Path2D("M.22 .22L.78 .78M.78 .22L.22 .78");
const BITE = new Path2D("M.12 .12H.88V.88H.12Z");
// In a cell of fewer pixels than this, shapes only blur.
const SMALLEST_SHAPE = 7;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const PLOT_MARGIN = { left: 44, right: 18, top: 10, bottom: 24 };
// The side of a symbol in the key, as in the style sheet.
const KEY_PIXELS = 18;
// A finger must go this many pixels sideways before it counts as dragging, and not as scrolling.
const DRAG_PIXELS = 10;

let shown = 0;
// The furthest turn that has been shown. The plot ends there, so as not to give the game away.
let seen = 0;
// While playing, the request for the next animation frame.
let animation = null;

// Drawing

/** Clears a canvas at the screen's own resolution, with `units` to its width. */
function penOf(canvas, units = canvas.clientWidth) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(canvas.width / units, canvas.width / units);
  return pen;
}

/** A pen for a symbol of the key, which is one unit wide. It needs no layout, so it works off-screen. */
function keyPenOf(canvas) {
  canvas.width = canvas.height = Math.round(KEY_PIXELS * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(canvas.width, canvas.width);
  return pen;
}

function drawPerson(pen, kind, shaped = true) {
  pen.fillStyle = COLOURS[kind];
  if (shaped) pen.fill(SHAPES[kind]);
  else pen.fillRect(0, 0, 1, 1);
}

function drawMark(pen, mark) {
  pen.strokeStyle = "#fff";
  pen.lineWidth = 0.14;
  pen.lineCap = "round";
  pen.stroke(mark);
}

/** Who stands on a cell: 0 for nobody, or else 1 + the kind. A digit holds three cells, two bits each. */
function occupant(map, cell) {
  const digit = DIGITS.indexOf(map[Math.floor(cell / 3)]);
  return (digit >> ((cell % 3) * 2)) & 3;
}

function drawMap() {
  const { map, kills, bites } = turns[shown];
  const pen = penOf(byId("map"), about.size);
  const side = pen.canvas.width / about.size;
  const goTo = (cell) =>
    pen.setTransform(side, 0, 0, side, (cell % about.size) * side, Math.floor(cell / about.size) * side);
  pen.fillStyle = OBSTACLE;
  for (const cell of about.obstacles) {
    goTo(cell);
    pen.fillRect(0, 0, 1, 1);
  }
  for (let cell = 0; cell < about.size ** 2; cell++) {
    const person = occupant(map, cell);
    if (person === 0) continue;
    goTo(cell);
    drawPerson(pen, person - 1, side >= SMALLEST_SHAPE);
  }
  for (const [cells, mark] of [[bites, BITE], [kills, KILL]]) {
    for (const cell of cells) {
      goTo(cell);
      drawMark(pen, mark);
    }
  }
}

/** Round whole numbers from 0 up to `most`: at most six. */
function ticks(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const step = [1, 2, 5, 10].map((digit) => digit * power).find((step) => most / step < 6);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/** The last turn of the plot's axis. It doubles as the game goes on, until the end has been seen. */
function span() {
  if (seen === last) return Math.max(last, 1);
  let end = 25;
  while (end < seen) end *= 2;
  return end;
}

const plotWidth = () => byId("plot").clientWidth - PLOT_MARGIN.left - PLOT_MARGIN.right;

function drawPlot() {
  const pen = penOf(byId("plot"));
  const width = plotWidth();
  const past = turns.slice(0, seen + 1);
  const peak = past.reduce((most, { counts }) => Math.max(most, ...counts.slice(0, COLOURS.length)), 1);
  const floor = pen.canvas.clientHeight - PLOT_MARGIN.bottom;
  const x = (turn) => PLOT_MARGIN.left + (width * turn) / span();
  const y = (count) => floor - ((floor - PLOT_MARGIN.top) * count) / peak;
  const line = (colour, thickness, points) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness, lineJoin: "round" });
    pen.beginPath();
    points.forEach((point) => pen.lineTo(...point));
    pen.stroke();
  };

  Object.assign(pen, { font: "12px system-ui, sans-serif", fillStyle: "#9aa2b1", textAlign: "right" });
  for (const count of ticks(peak)) {
    line("#2c313c", 1, [[x(0), y(count)], [x(0) + width, y(count)]]);
    pen.fillText(count, x(0) - 8, y(count) + 4);
  }
  pen.textAlign = "center";
  for (const turn of ticks(span())) pen.fillText(turn || "turn 0", x(turn), floor + 18);

  line("#9aa2b1", 1, [[x(shown), y(peak)], [x(shown), floor]]);
  COLOURS.forEach((colour, kind) => {
    line(colour, 2, past.map(({ counts }, turn) => [x(turn), y(counts[kind])]));
    pen.save();
    pen.transform(11, 0, 0, 11, x(shown) - 5.5, y(turns[shown].counts[kind]) - 5.5);
    drawPerson(pen, kind);
    pen.restore();
  });
}

// The scoreboard

const add = (parent, tag) => parent.appendChild(document.createElement(tag));

const values = about.counters.map((label, index) => {
  const isPopulation = index < COLOURS.length;
  const entry = add(byId(isPopulation ? "populations" : "figures"), "div");
  add(entry, "dt").textContent = label;
  const value = add(entry, "dd");
  if (isPopulation) add(value, "canvas");
  return add(value, "span");
});

function show(turn) {
  shown = Math.max(0, Math.min(last, turn));
  byId("slider").value = shown;
  seen = Math.max(seen, shown);
  byId("turn").textContent = `Turn ${shown}`;
  byId("shortfall").hidden = shown < last || !about.is_cut_short;
  byId("verdict").textContent = shown === last ? about.verdict : "";
  byId("back").disabled = shown === 0;
  byId("forward").disabled = shown === last;
  values.forEach((value, index) => (value.textContent = turns[shown].counts[index]));
  drawMap();
  drawPlot();
}

// The controls

function play() {
  if (shown === last) show(0);
  let before;
  let due = 0;
  const advance = (now) => {
    // A hidden tab gets no frames, and should not leap ahead when it is shown again.
    due += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
    before = now;
    if (due >= 1) show(shown + Math.floor(due));
    due %= 1;
    if (shown === last) pause();
    else animation = requestAnimationFrame(advance);
  };
  animation = requestAnimationFrame(advance);
  byId("play").textContent = "Pause";
}

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  byId("play").textContent = "Play";
}

function seek(turn) {
  pause();
  show(turn);
}

const toggle = () => (animation === null ? play() : pause());
const back = () => seek(shown - 1);
const forward = () => seek(shown + 1);
const KEYS = { " ": toggle, ArrowLeft: back, ArrowRight: forward, Home: () => seek(0), End: () => seek(last) };

byId("play").onclick = toggle;
for (const [id, step] of Object.entries({ back, forward })) {
  byId(id).onclick = (event) => {
    step();
    // After a click with a mouse the button gives up the focus, so that Space plays again.
    const isByKeyboard = event.detail === 0;
    if (!isByKeyboard) event.target.blur();
  };
}
byId("slider").oninput = (event) => seek(event.target.valueAsNumber);

/** Goes to the turn under a pointer, as far as the plot has been drawn. */
function seekOnPlot(event) {
  const share = (event.offsetX - PLOT_MARGIN.left) / plotWidth();
  seek(Math.min(seen, Math.round(share * span())));
}

// Where the plot was pressed, and whether that press has become a drag.
let press = null;

byId("plot").onclick = seekOnPlot;
byId("plot").onpointerdown = (event) => {
  press = { x: event.clientX, y: event.clientY, isDrag: event.pointerType === "mouse" };
};
byId("plot").onpointermove = (event) => {
  if (press === null || event.buttons !== 1) return;
  const sideways = Math.abs(event.clientX - press.x);
  const upOrDown = Math.abs(event.clientY - press.y);
  if (sideways > DRAG_PIXELS && sideways > upOrDown) press.isDrag = true;
  if (press.isDrag) seekOnPlot(event);
};
document.onpointerup = document.onpointercancel = () => {
  press = null;
};

document.onkeydown = (event) => {
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  const pressesButton = event.key === " " && event.target.matches("button");
  if (hasModifier || pressesButton || event.target.matches("select") || !(event.key in KEYS)) return;
  event.preventDefault();
  KEYS[event.key]();
};

function drawKeys() {
  const populationKeys = byId("populations").querySelectorAll("canvas");
  populationKeys.forEach((key, kind) => drawPerson(keyPenOf(key), kind));
  drawMark(keyPenOf(byId("kill-key")), KILL);
  const biteKey = keyPenOf(byId("bite-key"));
  drawPerson(biteKey, 0);
  drawMark(biteKey, BITE);
}

byId("slider").max = last;
drawKeys();
show(0);
// A notebook's frame that is off-screen may get its size only after this script has run.
const redraw = new ResizeObserver(() => show(shown));
redraw.observe(byId("map"));
redraw.observe(byId("plot"));
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
