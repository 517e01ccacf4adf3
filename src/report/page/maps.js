// Figures over two axes or more: heat maps of a grid, and scatter plots of listed points.

const HUMAN_SCALE = [[0, "#e8f1f9"], [0.5, "#8fc3e4"], [1, "#1f83c0"]];
const UNDECIDED_SCALE = [[0, "#eff1f3"], [1, "#59636e"]];
const OVERFULL = "#e3d5bd";
const CONTOURS = [{ level: 0.5, dash: "solid" }, { level: 0.95, dash: "dash" }];

const colourBar = (title) => ({
  title: { text: title, font: { size: 13 }, side: "right" }, tickformat: ".0%", thickness: 12, outlinewidth: 0, xpad: 6, ypad: 0,
});

// A column as rows of cells, with null where no point was played.
function cells(columns, [x, y], column) {
  const [across, up] = [x, y].map(({ values }) => new Map(values.map((value, place) => [value, place])));
  const grid = y.values.map(() => x.values.map(() => null));
  column.forEach((cell, row) => (grid[up.get(columns[y.column][row])][across.get(columns[x.column][row])] = cell));
  return grid;
}

function overfullCells({ room }, [x, y]) {
  const z = y.values.map((up) => x.values.map((across) => (room !== null && across + up > room ? 1 : null)));
  if (!z.flat().includes(1)) return [];
  const name = "Overfull";
  return [
    {
      type: "heatmap", x: x.values, y: y.values, z, meta: "overfull", showscale: false, hoverongaps: false,
      colorscale: [[0, OVERFULL], [1, OVERFULL]], hovertemplate: "More people than cells<extra></extra>",
    },
    { name, x: [null], y: [null], mode: "markers", marker: { symbol: "square", size: 14, color: OVERFULL } },
  ];
}

function heatMap(group, axes, { title, scaleTitle, meta, column, colorscale = HUMAN_SCALE, detail = "", customdata }) {
  const [x, y] = axes;
  const heat = {
    type: "heatmap", x: x.values, y: y.values, z: cells(group.columns, axes, column), meta,
    zmin: 0, zmax: 1, colorscale, colorbar: colourBar(scaleTitle), hoverongaps: false,
    customdata: customdata && cells(group.columns, axes, customdata),
    hovertemplate: `%{x} ${x.column}, %{y} ${y.column}<br>%{z:.1%}${detail}<extra></extra>`,
  };
  const [xaxis, yaxis] = axes.map((along) => wholeAxis(along, { showgrid: false }));
  const layout = { xaxis, yaxis, height: 420, showlegend: true, margin: { l: 56, r: 12, t: 32, b: 44 } };
  return { title: titled(title, group), traces: [heat, ...overfullCells(group, axes)], layout };
}

function winMap(group, axes) {
  const { humans_win_share: column, humans_win_ci_low: low, humans_win_ci_high: high, runs } = group.columns;
  const figure = heatMap(group, axes, {
    title: "Win chance", scaleTitle: WIN_CHANCE, meta: "humans_win_share", column, customdata: zip(low, high, runs),
    detail: " (%{customdata[0]:.1%} to %{customdata[1]:.1%}) of %{customdata[2]:,} games",
  });
  const { x, y, z } = figure.traces[0];
  const isCrossed = ({ level }) => column.some((share) => share < level) && column.some((share) => share > level);
  figure.traces.push(...CONTOURS.filter(isCrossed).map(({ level, dash }) => ({
    type: "contour", x, y, z, name: `${100 * level}% chance`, showlegend: true, showscale: false, hoverinfo: "skip",
    autocontour: false, contours: { start: level, end: level, size: 1, coloring: "none" }, connectgaps: false,
    line: { color: INK, width: 1.8, dash, smoothing: 0 },
  })));
  return figure;
}

function map({ groups }, axes) {
  const wins = groups.map((group) => winMap(group, axes));
  const saved = groups.filter(({ columns }) => sum(columns.victims) > 0).map((group) =>
    heatMap(group, axes, {
      title: "Victims saved", scaleTitle: "Mean share never bitten", meta: "victims_saved", column: victimsSaved(group.columns),
    }));
  const undecided = groups.filter(({ columns }) => columns.undecided_share.some((share) => share >= 0.1)).map((group) =>
    heatMap(group, axes, {
      title: "Undecided", scaleTitle: "Share of games", meta: "undecided_share",
      column: group.columns.undecided_share, colorscale: UNDECIDED_SCALE,
    }));
  if (groups.length === 1) {
    return [{ title: "Who wins, and who is saved", across: 2, figures: [...wins, ...saved, ...undecided] }];
  }
  return [
    { title: "Who wins", figures: wins },
    { title: "Who is saved", figures: saved },
    { title: "Where games are still going", figures: undecided },
  ];
}

// Markers that say which point they are, and shrink as they crowd.
function dots(group, axes, marker, value) {
  const { columns } = group;
  const where = axes.map(({ column }, place) => `${words(column)} %{customdata[${place}]:,}`).join("<br>");
  return {
    mode: "markers", name: group.label ?? "", customdata: zip(...axes.map(({ column }) => columns[column])),
    marker: { size: columns.runs.length > 500 ? 4 : 7, symbol: look(group).symbol, ...marker },
    hovertemplate: `<b>%{${value}:.1%}</b><br>${where}`,
  };
}

function scatter({ groups }, axes) {
  const against = (title, meta, column) => axes.map((x) => ({
    title: `By ${words(x.column).toLowerCase()}`,
    traces: groups.map((group) => ({
      x: group.columns[x.column], y: column(group.columns), meta,
      ...dots(group, axes, { color: faint(look(group, HUMAN).colour, 0.65) }, "y"),
    })),
    layout: { xaxis: wholeAxis(x), yaxis: shareAxis(title, { range: [-0.04, 1.04] }), height: 290 },
  }));
  const pairs = axes.flatMap((x, place) => axes.slice(place + 1).map((y) => ({
    title: `${words(x.column)} and ${words(y.column).toLowerCase()}`,
    traces: groups.map((group, place) => ({
      x: group.columns[x.column], y: group.columns[y.column],
      ...dots(group, axes, {
        color: group.columns.humans_win_share, cmin: 0, cmax: 1, colorscale: HUMAN_SCALE, showscale: place === 0,
        colorbar: colourBar(WIN_CHANCE), line: { width: 0.5, color: "#59636e" },
      }, "marker.color"),
    })),
    layout: { xaxis: wholeAxis(x), yaxis: wholeAxis(y) },
  })));
  const hasVictims = groups.some(({ columns }) => sum(columns.victims) > 0);
  return [
    { title: "Who wins", note: "Each dot is a point.", figures: against(WIN_CHANCE, "humans_win_share", (columns) => columns.humans_win_share) },
    { title: "Two parameters at a time", figures: pairs },
    { title: "Who is saved", figures: hasVictims ? against("Victims never bitten", "victims_saved", victimsSaved) : [] },
  ];
}
