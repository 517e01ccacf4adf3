// Figures along one axis: a parameter, or time.

const MOST_MARKERS = 40;
const BAND_NOTE = "Lines are means. Bands hold the middle 90% of games, from the 5th to the 95th percentile.";

// A line in its band. `format` writes the values on hover.
function banded({ x, y, low, high, name, meta, style, format }) {
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip", showlegend: false, legendgroup: name };
  return [
    { ...edge, y: low },
    { ...edge, y: high, fill: "tonexty", fillcolor: faint(style.colour, 0.16) },
    {
      x, y, name, meta, legendgroup: name, customdata: zip(low, high),
      mode: x.length > MOST_MARKERS ? "lines" : "lines+markers",
      line: { color: style.colour, dash: style.dash, width: 2 }, marker: { symbol: style.symbol, size: 5 },
      text: zip(y, low, high).map(withInterval(format)),
      hovertemplate: "%{text}",
    },
  ];
}

function along(x, yaxis, more) {
  const span = x.values.length > 1 && wholeAxis(x).type !== "log" && { range: [x.values[0], x.values.at(-1)] };
  return { xaxis: wholeAxis(x, span), yaxis, hovermode: "x unified", ...more };
}

function winCurve(groups, x) {
  const traces = groups.flatMap((group) => {
    const { humans_win_share: y, humans_win_ci_low: low, humans_win_ci_high: high } = group.columns;
    const [name, style] = [group.label ?? "Humans win", look(group, HUMAN)];
    return banded({ x: group.columns[x.column], y, low, high, name, style, meta: "humans_win_share", format: percent });
  });
  const range = padded(shareRange(traces.flatMap(({ y }) => y)), 0.02);
  const shapes = range[0] < 0.5 && 0.5 < range[1] ? [levelLine(0.5)] : [];
  const layout = along(x, shareAxis(WIN_CHANCE, { range }), { showlegend: groups.length > 1, shapes });
  return { title: "Win chance", note: "Bands are 95% intervals.", traces, layout };
}

function metricCurve(groups, x, metric) {
  const names = metricColumns(metric);
  const traces = groups.flatMap((group) => {
    const [y, low, high] = names.map((name) => group.columns[name]);
    const [name, style] = [group.label ?? words(metric.name), look(group, COUNTERS[metric.name] ?? INK)];
    return banded({ x: group.columns[x.column], y, low, high, name, style, meta: "metric", format: metricFormat(metric) });
  });
  const yaxis = metric.is_share ? shareAxis(metric.title) : axis(metric.title, { rangemode: "nonnegative" });
  const layout = along(x, yaxis, { showlegend: groups.length > 1, height: 380 });
  return { title: metric.title, note: "Bands are 95% intervals.", traces, layout };
}

// `of` turns the chance that humans win into the one that is drawn. A log scale has no 0, so a
// point with no such game leaves a gap in the line.
function rareLine(group, x, { title, meta, of }) {
  const { humans_win_share: shares, humans_win_ci_low: lows, humans_win_ci_high: highs } = group.columns;
  const y = shares.map((share) => of(share) || null);
  const [low, high] = [Math.min, Math.max].map((pick) => zip(lows, highs).map((ends) => pick(...ends.map(of))));
  const { colour, dash, symbol } = look(group, HUMAN);
  return {
    x: group.columns[x.column], y, name: group.label ?? title, meta, mode: "lines+markers", connectgaps: false,
    line: { color: colour, dash, width: 2 }, marker: { symbol, size: 5 },
    error_y: { ...errorBars(y, low, high, faint(colour, 0.5)), width: 0 },
    text: zip(y, low, high).map(shareWithInterval), hovertemplate: "%{text}",
  };
}

// Chances too near 0 or 1 to be seen on the win curve, where enough games measure them.
function rareChances(groups, x) {
  const sides = [
    { title: "Rare wins", axisTitle: WIN_CHANCE, meta: "rare_wins", of: (share) => share },
    { title: "Rare failures to win", axisTitle: "Chance of no human win", meta: "rare_failures", of: (share) => Number((1 - share).toFixed(10)) },
  ];
  return sides.flatMap((side) => {
    const isMeasured = ([share, runs]) => side.of(share) < 0.01 && Math.round(side.of(share) * runs) >= 5;
    if (!groups.some(({ columns }) => zip(columns.humans_win_share, columns.runs).some(isMeasured))) return [];
    const traces = groups.map((group) => rareLine(group, x, side));
    const yaxis = axis(`${side.axisTitle} (log scale)`, { type: "log", dtick: 1, tickformat: ".8~%" });
    const note = "Bars are 95% intervals. A point with no such game leaves a gap.";
    return [{ title: side.title, note, traces, layout: along(x, yaxis, { showlegend: groups.length > 1 }) }];
  });
}

function stackedOutcomes(group, x) {
  const traces = OUTCOMES.map(({ name, colour }) => ({
    x: group.columns[x.column], y: group.columns[`${name}_share`], name: words(name), meta: `${name}_share`,
    stackgroup: "outcomes", mode: "lines", line: { width: 0, color: colour }, fillcolor: colour,
    text: group.columns[`${name}_share`].map(percent), hovertemplate: "%{text}",
  }));
  const layout = along(x, shareAxis("Share of games", { range: [0, 1] }));
  return { title: titled("Outcomes", group), traces, layout };
}

function counterBand(group, x, counter, name) {
  const [y, low, high] = ["mean", "p05", "p95"].map((statistic) => group.columns[`${counter}_${statistic}`]);
  const style = look(group, COUNTERS[counter]);
  return banded({ x: group.columns[x.column], y, low, high, name, style, meta: `${counter}_mean`, format: decimal });
}

function counterCurves(groups, x, counter) {
  const traces = groups.flatMap((group) => counterBand(group, x, counter, group.label ?? "Mean"));
  const yaxis = axis(words(counter), { rangemode: "nonnegative" });
  return { title: words(counter), traces, layout: along(x, yaxis, { showlegend: groups.length > 1, height: 290 }) };
}

function whoWins(groups, x) {
  const stacks = groups.map((group) => stackedOutcomes(group, x));
  const rare = { figures: rareChances(groups, x) };
  if (groups.length === 1) return [{ title: "Who wins", figures: [winCurve(groups, x), ...stacks] }, rare];
  const curve = winCurve(groups, x);
  curve.layout.height = 380;
  return [{ title: "Who wins", across: 1, figures: [curve] }, rare, { figures: stacks }];
}

function curve({ groups, metric }, [x]) {
  return [
    ...metricSections(metric, () => [metricCurve(groups, x, metric)], { across: 1 }),
    ...whoWins(groups, x),
    ...counterSections(groups, BAND_NOTE, (counter) => counterCurves(groups, x, counter)),
  ];
}

function course({ groups, metric }, [limits]) {
  const x = { ...limits, title: "Turn" };
  const populations = ["zombies_left", "victims_left", "hunters_left"];
  const isEveryTurn = limits.values.at(-1) - limits.values[0] === limits.values.length - 1;
  const gaps = isEveryTurn ? "" : " Straight lines join the turns that were recorded, and miss what happens between them.";
  const note = `${BAND_NOTE} A game that has ended keeps its last counts.${gaps}`;
  const together = () => ({
    title: "Zombies, victims and hunters",
    traces: populations.flatMap((counter) =>
      counterBand({ columns: groups[0].columns }, x, counter, words(counter.replace("_left", "")))),
    layout: along(x, axis("Number on the map", { rangemode: "nonnegative" }), { height: 420 }),
  });
  const figures = groups.length > 1 ? populations.map((counter) => counterCurves(groups, x, counter)) : [together()];
  const soFar = counterSections(groups, `Up to each turn. ${BAND_NOTE}`, (counter) => counterCurves(groups, x, counter));
  return [
    ...metricSections(metric, () => [metricCurve(groups, x, metric)], { across: 1 }),
    { title: "The populations over time", note, across: figures.length, figures },
    ...whoWins(groups, x),
    ...soFar,
  ];
}
