// Figures over two axes or more: heat maps of a grid, and scatter plots of listed points.

const HUMAN_SCALE = [[0, "#e8f1f9"], [0.5, "#8fc3e4"], [1, "#1f83c0"]];
const UNDECIDED_SCALE = [[0, "#eff1f3"], [1, "#59636e"]];
const OVERFULL = "#e3d5bd";
const CONTOURS = [{ level: 0.5, dash: "solid" }, { level: 0.95, dash: "dash" }];

const colourBar = (title, tickformat = ".6~%") => ({
  title: { text: title, font: { size: 13 }, side: "right" }, tickformat, thickness: 12, outlinewidth: 0, xpad: 6, ypad: 0,
});

// A column as rows of cells, with null where no point was played.
function cells(columns, [x, y], column) {
  const [across, up] = [x, y].map(({ values }) => new Map(values.map((value, place) => [value, place])));
  const grid = y.values.map(() => x.values.map(() => null));
  column.forEach((cell, row) => (grid[up.get(columns[y.column][row])][across.get(columns[x.column][row])] = cell));
  return grid;
}

function overfullCells({ overfull }, [x, y]) {
  if (overfull[0].length === 0) return [];
  const places = new Set(zip(...overfull).map(String));
  const z = y.values.map((up) => x.values.map((across) => (places.has(`${across},${up}`) ? 1 : null)));
  const name = "Overfull";
  return [
    {
      type: "heatmap", x: x.values, y: y.values, z, meta: "overfull", showscale: false, hoverongaps: false,
      colorscale: [[0, OVERFULL], [1, OVERFULL]], hovertemplate: "The map has no room for so many<extra></extra>",
    },
    { name, x: [null], y: [null], mode: "markers", marker: { symbol: "square", size: 14, color: OVERFULL } },
  ];
}

// The axes without the values that a group lacks, as when two densities give the same count.
// A value that is overfull all along the other axis stays.
const axesOf = (group, axes) => axes.map((along, place) => {
  const played = new Set(group.columns[along.column]);
  const overfull = new Map();
  group.overfull[place].forEach((value) => overfull.set(value, (overfull.get(value) ?? 0) + 1));
  return { ...along, values: along.values.filter((value) => played.has(value) || overfull.get(value) === axes[1 - place].values.length) };
});

const placesOf = ({ columns }, axes) =>
  zip(...axes.map((along) => columns[along.column].map((value) => valueOn(along, value)))).map((lines) => lines.join("<br>"));

function heatMap(group, all, { title, scaleTitle, meta, column, range, colorscale = HUMAN_SCALE, tickformat, text, height = 420 }) {
  const axes = axesOf(group, all);
  const [x, y] = axes;
  const hover = zip(text ?? column.map(percent), placesOf(group, axes)).map(([value, place]) => `<b>${value}</b><br>${place}`);
  const heat = {
    type: "heatmap", x: x.values, y: y.values, z: cells(group.columns, axes, column), meta,
    zmin: range[0], zmax: range[1], colorscale, colorbar: colourBar(scaleTitle, tickformat), hoverongaps: false,
    text: cells(group.columns, axes, hover), hovertemplate: "%{text}<extra></extra>",
  };
  const [xaxis, yaxis] = axes.map((along) => wholeAxis(along, { showgrid: false }));
  const layout = { xaxis, yaxis, height, showlegend: true, margin: { l: 56, r: 12, t: 32, b: 44 } };
  return { title: titled(title, group), traces: [heat, ...overfullCells(group, axes)], layout };
}

function winMap(group, axes, range) {
  const { humans_win_share: column, humans_win_ci_low: low, humans_win_ci_high: high, runs } = group.columns;
  const text = zip(column, low, high, runs).map((row) => `${shareWithInterval(row)} of ${grouped(row[3])}`);
  const figure = heatMap(group, axes, { title: "Win chance", scaleTitle: WIN_CHANCE, meta: "humans_win_share", column, range, text });
  const { x, y, z } = figure.traces[0];
  const isCrossed = ({ level }) => column.some((share) => share < level) && column.some((share) => share > level);
  figure.traces.push(...CONTOURS.filter(isCrossed).map(({ level, dash }) => ({
    type: "contour", x, y, z, name: `${100 * level}% chance`, showlegend: true, showscale: false, hoverinfo: "skip",
    autocontour: false, contours: { start: level, end: level, size: 1, coloring: "none" }, connectgaps: false,
    line: { color: INK, width: 1.8, dash, smoothing: 0 },
  })));
  return figure;
}

// A counter's mean in each group, all on one scale.
function counterMaps(groups, axes, counter) {
  const meta = `${counter}_mean`;
  const most = groups.flatMap(({ columns }) => columns[meta]).reduce((a, b) => Math.max(a, b));
  return groups.map((group) => heatMap(group, axes, {
    title: words(counter), scaleTitle: "Mean of a game", meta, column: group.columns[meta], text: group.columns[meta].map(decimal),
    range: [0, most || 1], colorscale: [[0, "#fbfaf7"], [1, COUNTERS[counter]]], tickformat: ",~g", height: 320,
  }));
}

function map({ groups }, axes) {
  const [winRange, savedRange] = [(columns) => columns.humans_win_share, victimsSaved].map((shares) =>
    shareRange(groups.flatMap(({ columns }) => shares(columns))));
  const wins = groups.map((group) => winMap(group, axes, winRange));
  const saved = groups.filter(({ columns }) => sum(columns.victims) > 0).map((group) =>
    heatMap(group, axes, {
      title: "Victims saved", scaleTitle: "Mean share never bitten", meta: "victims_saved", column: victimsSaved(group.columns),
      range: savedRange,
    }));
  const undecided = groups.filter(({ columns }) => columns.undecided_share.some((share) => share >= 0.1)).map((group) =>
    heatMap(group, axes, {
      title: "Undecided", scaleTitle: "Share of games", meta: "undecided_share",
      column: group.columns.undecided_share, colorscale: UNDECIDED_SCALE, range: [0, 1],
    }));
  const counters = counterSections(groups, "", (counter) => counterMaps(groups, axes, counter), groups.length > 1 && { across: across(groups.length) });
  if (groups.length === 1) {
    return [{ title: "Who wins, and who is saved", across: 2, figures: [...wins, ...saved, ...undecided] }, ...counters];
  }
  return [
    { title: "Who wins", figures: wins },
    { title: "Who is saved", figures: saved },
    { title: "Where games are still going", figures: undecided },
    ...counters,
  ];
}

// Markers that shrink as they crowd.
function dots(group, marker, text) {
  return {
    mode: "markers", name: group.label ?? "", text, hovertemplate: "%{text}",
    marker: { size: group.columns.runs.length > 500 ? 4 : 7, symbol: look(group).symbol, ...marker },
  };
}

// One dot for all the points that share a place on two axes, so that none hides another.
function pairPlot(group, x, y, [cmin, cmax]) {
  const places = new Map();
  zip(...[x.column, y.column, "humans_win_share"].map((name) => group.columns[name])).forEach(([across, up, share]) => {
    if (!places.has(`${across} ${up}`)) places.set(`${across} ${up}`, { across, up, shares: [] });
    places.get(`${across} ${up}`).shares.push(share);
  });
  const merged = [...places.values()].map((place) => ({ ...place, mean: sum(place.shares) / place.shares.length }));
  const text = merged.map(({ across, up, shares, mean }) =>
    `<b>${percent(mean)}</b>${shares.length > 1 ? `, the mean of ${shares.length} points` : ""}<br>${valueOn(x, across)}<br>${valueOn(y, up)}`);
  const marker = {
    color: merged.map(({ mean }) => mean), cmin, cmax, colorscale: HUMAN_SCALE, showscale: true,
    colorbar: colourBar(WIN_CHANCE), line: { width: 0.5, color: "#59636e" },
  };
  return {
    title: titled(`${words(x.name)} and ${words(y.name).toLowerCase()}`, group),
    traces: [{ x: merged.map(({ across }) => across), y: merged.map(({ up }) => up), meta: "pairs", ...dots(group, marker, text) }],
    layout: { xaxis: wholeAxis(x), yaxis: wholeAxis(y) },
  };
}

// `leading` has the places of the axes, the one that goes most closely with the win chance first.
function scatter({ groups, leading }, axes) {
  const against = (x, title, meta, column, format, yaxis) => ({
    title: `${title}, by ${words(x.name).toLowerCase()}`,
    traces: groups.map((group) => {
      const y = column(group.columns);
      const text = zip(y, placesOf(group, axes)).map(([value, place]) => `<b>${format(value)}</b><br>${place}`);
      return { x: group.columns[x.column], y, meta, ...dots(group, { color: faint(look(group, HUMAN).colour, 0.65) }, text) };
    }),
    layout: { xaxis: wholeAxis(x), yaxis, height: 290 },
  });
  const rangeOf = (column) => shareRange(groups.flatMap(({ columns }) => column(columns)));
  const shares = (title, axisTitle, meta, column) =>
    axes.map((x) => against(x, title, meta, column, percent, shareAxis(axisTitle, { range: padded(rangeOf(column), 0.04) })));
  const wins = (columns) => columns.humans_win_share;
  const closest = axes.filter((_, place) => leading.slice(0, 3).includes(place));
  const pairs = closest.flatMap((x, place) => closest.slice(place + 1).flatMap((y) => groups.map((group) => pairPlot(group, x, y, rangeOf(wins)))));
  const means = (counter) => against(axes[leading[0]], words(counter), `${counter}_mean`, (columns) => columns[`${counter}_mean`], decimal,
    axis("Mean of a game", { rangemode: "tozero" }));
  const hasVictims = groups.some(({ columns }) => sum(columns.victims) > 0);
  const note = "Each dot is a point of the sweep.";
  return [
    { title: "Who wins", note, figures: shares("Win chance", WIN_CHANCE, "humans_win_share", wins) },
    { title: "Two parameters at a time", note: "Points that fall on one spot are drawn as their mean.", figures: pairs },
    { title: "Who is saved", note, figures: hasVictims ? shares("Victims saved", "Victims never bitten", "victims_saved", victimsSaved) : [] },
    ...counterSections(groups, note, means),
  ];
}
