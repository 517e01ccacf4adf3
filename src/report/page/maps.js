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

// The axes with only a group's own values. One density comes to other counts on other maps.
const axesOf = (group, axes) => axes.map((along, place) => {
  const own = new Set([...group.columns[along.column], ...group.overfull[place]]);
  return { ...along, values: along.values.filter((value) => own.has(value)) };
});

const placesOf = ({ columns }, axes) =>
  zip(...axes.map((along) => columns[along.column].map((value) => valueOn(along, value)))).map((lines) => lines.join("<br>"));

// The range of a linear axis that its cells fill. Plotly would leave a margin round the boundary.
function cellSpan(along) {
  const { values } = along;
  if (values.length < 2 || wholeAxis(along).type === "log") return {};
  return { range: [1.5 * values[0] - 0.5 * values[1], 1.5 * values.at(-1) - 0.5 * values.at(-2)] };
}

function heatMap(group, all, { title, scaleTitle, meta, column, range, colorscale = HUMAN_SCALE, tickformat, text, height = 420 }) {
  const axes = axesOf(group, all);
  const [x, y] = axes;
  const hover = zip(text ?? column.map(percent), placesOf(group, axes)).map(([value, place]) => `<b>${value}</b><br>${place}`);
  const heat = {
    type: "heatmap", x: x.values, y: y.values, z: cells(group.columns, axes, column), meta,
    zmin: range[0], zmax: range[1], colorscale, colorbar: colourBar(scaleTitle, tickformat), hoverongaps: false,
    text: cells(group.columns, axes, hover), hovertemplate: "%{text}<extra></extra>",
  };
  const [xaxis, yaxis] = axes.map((along) => wholeAxis(along, { showgrid: false, ...cellSpan(along) }));
  const layout = { xaxis, yaxis, height, showlegend: true, margin: { l: 56, r: 12, t: 32, b: 44 } };
  return { title: titled(title, group), traces: [heat, ...overfullCells(group, axes)], layout };
}

// The line through the columns' crossings, in its band. It is broken where a column has none, and
// an end that the runs do not bound reaches the edge of the map.
function boundaryTraces({ boundary }, across, up) {
  const stretches = [];
  boundary.forEach((column, index) => {
    const isNext = index > 0 && across.indexOf(column.at) - across.indexOf(boundary[index - 1].at) <= 1;
    if (isNext) stretches.at(-1).push(column);
    else stretches.push([column]);
  });
  const name = "50% chance";
  return stretches.flatMap((columns, index) => {
    const x = columns.map(({ at }) => at);
    const [low, high] = [columns.map((column) => column.low ?? up[0]), columns.map((column) => column.high ?? up.at(-1))];
    const shared = { mode: "lines", hoverinfo: "skip", showlegend: index === 0 };
    return [
      {
        ...shared, name: "Its 95% interval", legendrank: 2, meta: "boundary_band", x: [...x, ...x.toReversed()], y: [...low, ...high.toReversed()],
        fill: "toself", fillcolor: faint(INK, 0.22), line: { color: faint(INK, 0.22), width: x.length > 1 ? 0 : 6 },
      },
      { ...shared, name, legendrank: 1, meta: "boundary", x, y: columns.map(({ value }) => value), line: { color: INK, width: 1.8 } },
    ];
  });
}

function shareMap(group, axes, range, metric, title) {
  const [column, low, high] = metricColumns(metric).map((name) => group.columns[name]);
  const text = zip(column, low, high, group.columns.runs).map((row) => `${shareWithInterval(row)} of ${grouped(row[3])}`);
  return heatMap(group, axes, { title, scaleTitle: metric.title, meta: `${metric.name}_share`, column, range, text });
}

// The boundary is that of the leading metric. Any other level is a contour, with no band.
function winMap(group, axes, range, metric) {
  const figure = shareMap(group, axes, range, { name: "humans_win", title: WIN_CHANCE, is_share: true }, "Win chance");
  const { x, y, z } = figure.traces[0];
  const hasBoundary = metric.name === "humans_win" && group.boundary.length > 1;
  const [least, most] = extremes(group.columns.humans_win_share);
  const contours = CONTOURS.filter(({ level }) => least < level && level < most && !(level === 0.5 && hasBoundary));
  figure.traces.push(...(hasBoundary ? boundaryTraces(group, x, y) : []), ...contours.map(({ level, dash }) => ({
    type: "contour", x, y, z, name: `${100 * level}% chance`, showlegend: true, showscale: false, hoverinfo: "skip",
    autocontour: false, contours: { start: level, end: level, size: 1, coloring: "none" }, connectgaps: false,
    line: { color: INK, width: 1.8, dash, smoothing: 0 },
  })));
  return figure;
}

function metricMaps(groups, axes, metric) {
  if (!metric.is_share) return counterMaps(groups, axes, metric.name, { title: metric.title, meta: "metric", height: 420 });
  const range = shareRange(groups.flatMap(({ columns }) => columns[`${metric.name}_share`]));
  return groups.map((group) => {
    const figure = shareMap(group, axes, range, metric, metric.title);
    figure.traces.push(...boundaryTraces(group, figure.traces[0].x, figure.traces[0].y));
    return figure;
  });
}

// A counter's mean in each group, all on one scale.
function counterMaps(groups, axes, counter, more) {
  const meta = `${counter}_mean`;
  const most = extremes(groups.flatMap(({ columns }) => columns[meta]))[1];
  return groups.map((group) => heatMap(group, axes, {
    title: words(counter), scaleTitle: "Mean of a game", meta, column: group.columns[meta], text: group.columns[meta].map(decimal),
    range: [0, most || 1], colorscale: [[0, "#fbfaf7"], [1, COUNTERS[counter] ?? INK]], tickformat: ",~g", height: 320, ...more,
  }));
}

function map({ groups, metric }, axes) {
  const leading = metricSections(metric, () => metricMaps(groups, axes, metric));
  const [winRange, savedRange] = [(columns) => columns.humans_win_share, victimsSaved].map((shares) =>
    shareRange(groups.flatMap(({ columns }) => shares(columns))));
  const wins = groups.map((group) => winMap(group, axes, winRange, metric));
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
    return [...leading, { title: "Who wins, and who is saved", across: 2, figures: [...wins, ...saved, ...undecided] }, ...counters];
  }
  return [
    ...leading,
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

// `leading` has the places of the axes, the one along which the metric changes most first.
function scatter({ groups, leading, metric }, axes) {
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
  const othersVary = (shown) => (axes.length > shown ? " The other parameters vary from dot to dot too." : "");
  const note = `Each dot is a point of the sweep.${othersVary(1)}`;
  const ofMetric = (x) => against(x, metric.title, "metric", (columns) => columns[metricColumns(metric)[0]], metricFormat(metric),
    metric.is_share ? shareAxis("Share of games") : axis("Mean of a game", { rangemode: "tozero" }));
  return [
    ...metricSections(metric, () => leading.map((place) => ofMetric(axes[place])), { note }),
    { title: "Who wins", note, figures: shares("Win chance", WIN_CHANCE, "humans_win_share", wins) },
    { title: "Two parameters at a time", note: `Points that fall on one spot are drawn as their mean.${othersVary(2)}`, figures: pairs },
    { title: "Who is saved", note, figures: hasVictims ? shares("Victims saved", "Victims never bitten", "victims_saved", victimsSaved) : [] },
    ...counterSections(groups, note, means),
  ];
}
