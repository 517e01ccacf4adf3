// What all figures share: colours, axes, and the frame with its buttons.
//
// A figure is { title, note, traces, layout }, and a section is { title, note, across, figures }.

// The hues of the replay, in Okabe and Ito's shades for colour-blind readers.
const ZOMBIE = "#d55e00", HUMAN = "#0072b2", HUNTER = "#e69f00", NEITHER = "#b4bac2", INK = "#1c2128";
// Compared values take other hues, and differ in dash and marker too.
const COMPARED = [
  { colour: "#332288", dash: "solid", symbol: "circle" },
  { colour: "#009e73", dash: "dash", symbol: "square" },
  { colour: "#cc79a7", dash: "dashdot", symbol: "diamond" },
  { colour: "#5c4a1e", dash: "dot", symbol: "triangle-up" },
  { colour: "#56b4e9", dash: "solid", symbol: "triangle-down" },
  { colour: "#882255", dash: "dash", symbol: "cross" },
  { colour: "#999933", dash: "dashdot", symbol: "x" },
  { colour: "#1c2128", dash: "dot", symbol: "star" },
];
const OUTCOMES = [
  { name: "humans_win", colour: HUMAN },
  { name: "zombies_win", colour: ZOMBIE },
  { name: "undecided", colour: NEITHER },
];
// Each counter has the colour of those who do the killing, or of those who are counted.
const COUNTERS = {
  single_kills: HUNTER, double_kills: HUNTER, zombies_killed: ZOMBIE,
  victims_bitten: HUMAN, hunters_bitten: HUNTER,
  zombies_left: ZOMBIE, victims_left: HUMAN, hunters_left: HUNTER, peak_zombies: ZOMBIE, peak_turn: ZOMBIE,
};
const KILLS_AND_BITES = ["single_kills", "double_kills", "zombies_killed", "victims_bitten", "hunters_bitten"];
const PEAKS = ["peak_zombies", "peak_turn"];
const WIN_CHANCE = "Chance that humans win";

const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const faint = (colour, opacity) => `rgba(${[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))},${opacity})`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const zip = (...columns) => columns[0].map((_, row) => columns.map((column) => column[row]));
const titled = (title, group) => (group.label ? `${title}: ${group.label}` : title);

// A group's look, or if nothing is compared, that of the thing that is drawn.
const look = (group, colour) => COMPARED[group.place] ?? { ...COMPARED[0], colour };

// Two panels a row, or three where that leaves fewer gaps.
const across = (count) => (count % 3 === 0 || count === 5 ? 3 : 2);

// The columns of a metric's value and of the two ends of its interval.
const metricColumns = ({ name, is_share: isShare }) => [isShare ? "share" : "mean", "ci_low", "ci_high"].map((statistic) => `${name}_${statistic}`);
const metricFormat = (metric) => (metric.is_share ? percent : decimal);

// The section that comes first if the results lead with another metric than the humans' wins.
const metricSections = (metric, draw, more) =>
  (metric.name === "humans_win" ? [] : [{ title: words(metric.name), figures: draw(), ...more }]);

// The counters, of those given, that the sweep has.
const counted = (groups, counters) => counters.filter((counter) => groups[0].columns[`${counter}_mean`]);

// A section for the exercise's five figures and one for the peaks. `draw` gives a counter's figures.
const counterSections = (groups, note, draw, more) =>
  [["Kills and bites", KILLS_AND_BITES], ["The peak of each game", PEAKS]].map(([title, counters]) =>
    ({ title, note, figures: counted(groups, counters).flatMap(draw), ...(groups.length > 4 && { across: 2 }), ...more }));

// A value of an axis, on hover.
const valueOn = ({ title, names, suffix }, value) =>
  `${title}: ${names[value] ?? grouped(value)}${suffix}`;

function axis(title, more = {}) {
  return {
    title: { text: title, standoff: 8, font: { size: 14 } }, automargin: true, zeroline: false, showline: true,
    linecolor: "#59636e", ticks: "outside", ticklen: 4, gridcolor: "#eceef1",
    exponentformat: "none", separatethousands: true, ...more,
  };
}

const shareAxis = (title, more) => axis(title, { tickformat: ".6~%", range: [-0.02, 1.02], ...more });

// The least and the greatest of many values, some of which may be null.
function extremes(values) {
  const known = values.filter((value) => value !== null);
  return [known.reduce((a, b) => Math.min(a, b), Infinity), known.reduce((a, b) => Math.max(a, b), -Infinity)];
}

// The part of the scale from 0 to 1 on which these shares can be told apart.
function shareRange(shares) {
  const [least, most] = extremes(shares);
  if (most > 0 && most < 0.2) return [0, most];
  return least < 1 && least > 0.8 ? [least, 1] : [0, 1];
}

const padded = ([from, to], part) => [from - part * (to - from), to + part * (to - from)];

// A log axis that starts from 0. That is drawn at `zeroAt`, a step before the least other value.
function logAxisFromZero(values) {
  const powers = Array.from({ length: 17 }, (_, power) => Number(`1e${power - 6}`));
  const ticks = [...new Set([values[1], ...powers.filter((tick) => tick > 1.5 * values[1] && tick <= values.at(-1))])];
  const zeroAt = values[1] / 2;
  return { zeroAt, tickvals: [zeroAt, ...ticks], ticktext: [0, ...ticks].map((tick) => grouped(tick)) };
}

// An axis for a parameter: logarithmic if its values are spaced that way, and for whole numbers
// never ticked at halves.
function wholeAxis({ title, values, names = [], suffix = "" }, more) {
  if (names.length > 0) return axis(title, { tickvals: values, ticktext: values.map((value) => names[value]), ...more });
  const unit = { ticksuffix: suffix };
  const positive = values.filter((value) => value > 0);
  const [least, middle, most] = [0, positive.length >> 1, -1].map((place) => positive.at(place));
  if (more?.type !== "linear" && most >= 100 * least && most >= 8 * middle) {
    const ticks = values[0] === 0 ? logAxisFromZero([0, ...positive]) : { dtick: 1 };
    return axis(`${title} (log scale)`, { type: "log", ...unit, ...ticks, ...more });
  }
  const isFew = values.every(Number.isInteger) && values.at(-1) - values[0] < 8;
  return axis(title, { ...unit, ...(isFew && { dtick: 1 }), ...more });
}

// A trace with its zeros moved to where a log axis draws them.
function onAxes(trace, layout) {
  const moved = ["x", "y"].filter((along) => layout[`${along}axis`].zeroAt && trace[along]).map((along) =>
    [along, trace[along].map((value) => (value === 0 ? layout[`${along}axis`].zeroAt : value))]);
  return { ...trace, ...Object.fromEntries(moved) };
}

// A line across a figure, behind its traces.
const levelLine = (y) =>
  ({ type: "line", xref: "paper", x0: 0, x1: 1, y0: y, y1: y, layer: "below", line: { color: NEITHER, width: 1 } });

function errorBars(values, low, high, color) {
  const gaps = (ends) => zip(values, ends).map(([value, end]) => (end === null ? 0 : Math.abs(end - value)));
  return { array: gaps(high), arrayminus: gaps(low), color, thickness: 1.2, width: 3 };
}

// The mean share of the victims who are never bitten.
const victimsSaved = (columns) =>
  zip(columns.victims_left_mean, columns.victims).map(([left, all]) => (all ? left / all : null));

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Adds a figure's frame, and returns what draws it once the page has been laid out.
function frame(parent, { title, note, traces, layout }, about) {
  const figure = element("figure", parent);
  const caption = element("figcaption", figure);
  element("h3", caption, { textContent: title });
  if (note) element("p", figure, { textContent: note, className: "aside" });
  const plot = element("div", figure, { className: "plot" });
  const key = [about.note, note].filter(Boolean).join(" ");
  for (const format of ["svg", "png"]) {
    const onclick = () => save(plot, { title, note: key }, about, format);
    element("button", caption, { textContent: format.toUpperCase(), title: "Save this figure", onclick });
  }
  const isTouched = matchMedia("(pointer: coarse)").matches;
  const common = {
    font: { family: FONT, size: 13, color: INK },
    margin: { l: 56, r: 22, t: 12, b: 44 },
    legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", traceorder: "normal", maxheight: 1000, font: { size: 12 } },
    hoverlabel: { bgcolor: "#fff", font: { color: INK }, namelength: -1 },
    // A finger on a figure should scroll the page.
    dragmode: isTouched ? false : "zoom",
  };
  // Plotly counts a tap and the click that follows it as a double click.
  const config = { responsive: true, displayModeBar: false, showTips: false, doubleClick: isTouched ? false : "reset" };
  const ready = traces.map((trace) => ({ ...onAxes(trace, layout), ...(trace.name && { name: asLabel(trace.name) }) }));
  return () => {
    // A legend of many rows makes the figure taller, and not its plot smaller.
    plot.style.height = `${(layout.height ?? 320) + legendHeight(ready, layout, plot.clientWidth)}px`;
    return Plotly.newPlot(plot, ready, { ...common, ...layout, height: undefined }, config);
  };
}
