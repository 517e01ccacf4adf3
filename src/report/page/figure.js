// What all figures share: colours, axes, and the frame with its buttons.
//
// A figure is { title, traces, layout }, and a section is { title, note, across, figures }.

// The hues of the replay, in Okabe and Ito's shades for colour-blind readers.
const ZOMBIE = "#d55e00", HUMAN = "#0072b2", HUNTER = "#e69f00", NEITHER = "#b4bac2", INK = "#1c2128";
// Compared values take other hues, and differ in dash and marker too.
const COMPARED = [
  { colour: "#332288", dash: "solid", symbol: "circle" },
  { colour: "#009e73", dash: "dash", symbol: "square" },
  { colour: "#cc79a7", dash: "dashdot", symbol: "diamond" },
  { colour: "#5c4a1e", dash: "dot", symbol: "triangle-up" },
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
  zombies_left: ZOMBIE, victims_left: HUMAN, hunters_left: HUNTER,
};
const WIN_CHANCE = "Chance that humans win";

const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const faint = (colour, opacity) => `rgba(${[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))},${opacity})`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const zip = (...columns) => columns[0].map((_, row) => columns.map((column) => column[row]));
const titled = (title, group) => (group.label ? `${title}: ${group.label}` : title);

// A group's look, or if nothing is compared, that of the thing that is drawn.
const look = (group, colour) => COMPARED[group.place] ?? { ...COMPARED[0], colour };

// Two panels a row, or three where that leaves no gap.
const across = (count) => (count % 3 === 0 ? 3 : 2);

function axis(title, more = {}) {
  return {
    title: { text: title, standoff: 8, font: { size: 14 } }, automargin: true, zeroline: false, showline: true,
    linecolor: "#59636e", ticks: "outside", ticklen: 4, gridcolor: "#eceef1",
    exponentformat: "none", separatethousands: true, ...more,
  };
}

const shareAxis = (title, more) => axis(title, { tickformat: ".0%", range: [-0.02, 1.02], ...more });

// An axis for whole numbers: logarithmic if they are spaced that way, and never ticked at halves.
function wholeAxis({ title, values }, more) {
  const [least, middle, most] = [0, values.length >> 1, -1].map((place) => values.at(place));
  if (least > 0 && most >= 100 * least && most >= 8 * middle) return axis(title, { type: "log", dtick: 1, ...more });
  return axis(title, { ...(most - least < 8 && { dtick: 1 }), ...more });
}

function errorBars(values, low, high, color) {
  const gaps = (ends) => zip(values, ends).map(([value, end]) => Math.abs(end - value));
  return { array: gaps(high), arrayminus: gaps(low), color, thickness: 1.2, width: 3 };
}

// The mean share of the victims who are never bitten.
const victimsSaved = (columns) =>
  zip(columns.victims_left_mean, columns.victims).map(([left, all]) => (all ? left / all : null));

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Adds a figure's frame, and returns what draws it once the page has been laid out.
function frame(parent, { title, traces, layout }) {
  const figure = element("figure", parent);
  const caption = element("figcaption", figure);
  element("h3", caption, { textContent: title });
  const plot = element("div", figure, { className: "plot" });
  plot.style.height = `${layout.height ?? 320}px`;
  const filename = title.toLowerCase().replace(/\W+/g, "-");
  for (const [format, scale] of [["svg", 1], ["png", 4]]) {
    const onclick = () => Plotly.downloadImage(plot, { format, scale, filename, width: null, height: null });
    element("button", caption, { textContent: format.toUpperCase(), title: "Save this figure", onclick });
  }
  const common = {
    font: { family: "Helvetica, Arial, sans-serif", size: 13, color: INK },
    margin: { l: 56, r: 22, t: 12, b: 44 },
    legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", traceorder: "normal", font: { size: 12 } },
    hoverlabel: { bgcolor: "#fff", font: { color: INK }, namelength: -1 },
    // A finger on a figure should scroll the page.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
  };
  const config = { responsive: true, displayModeBar: false, showTips: false };
  return () => Plotly.newPlot(plot, traces, { ...common, ...layout, height: undefined }, config);
}
