// Figures along one axis: a population, the map size, or time.

const MOST_MARKERS = 40;
const BAND_NOTE = "Lines are means. Bands hold the middle 90% of games, from the 5th to the 95th percentile.";

// A line in its band. `format` is that of the values on hover.
function banded({ x, y, low, high, name, meta, style, format }) {
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip", showlegend: false, legendgroup: name };
  return [
    { ...edge, y: low },
    { ...edge, y: high, fill: "tonexty", fillcolor: faint(style.colour, 0.16) },
    {
      x, y, name, meta, legendgroup: name, customdata: zip(low, high),
      mode: x.length > MOST_MARKERS ? "lines" : "lines+markers",
      line: { color: style.colour, dash: style.dash, width: 2 }, marker: { symbol: style.symbol, size: 5 },
      hovertemplate: `%{y:${format}} (%{customdata[0]:${format}} to %{customdata[1]:${format}})`,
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
    return banded({ x: group.columns[x.column], y, low, high, name, style, meta: "humans_win_share", format: ".1%" });
  });
  const layout = along(x, shareAxis(WIN_CHANCE), { showlegend: groups.length > 1 });
  return { title: "Win chance, with its 95% interval", traces, layout };
}

function stackedOutcomes(group, x) {
  const traces = OUTCOMES.map(({ name, colour }) => ({
    x: group.columns[x.column], y: group.columns[`${name}_share`], name: words(name), meta: `${name}_share`,
    stackgroup: "outcomes", mode: "lines", line: { width: 0, color: colour }, fillcolor: colour, hovertemplate: "%{y:.1%}",
  }));
  const layout = along(x, shareAxis("Share of games", { range: [0, 1] }));
  return { title: titled("Outcomes", group), traces, layout };
}

function counterBand(group, x, counter, name) {
  const [y, low, high] = ["mean", "p05", "p95"].map((statistic) => group.columns[`${counter}_${statistic}`]);
  const style = look(group, COUNTERS[counter]);
  return banded({ x: group.columns[x.column], y, low, high, name, style, meta: `${counter}_mean`, format: ",.1f" });
}

function counterCurves(groups, x, counter) {
  const traces = groups.flatMap((group) => counterBand(group, x, counter, group.label ?? "Mean"));
  const yaxis = axis(words(counter), { rangemode: "nonnegative" });
  return { title: words(counter), traces, layout: along(x, yaxis, { showlegend: groups.length > 1, height: 290 }) };
}

function whoWins(groups, x) {
  const stacks = groups.map((group) => stackedOutcomes(group, x));
  if (groups.length === 1) return [{ title: "Who wins", figures: [winCurve(groups, x), ...stacks] }];
  const curve = winCurve(groups, x);
  curve.layout.height = 380;
  return [{ title: "Who wins", across: 1, figures: [curve] }, { figures: stacks }];
}

function curve({ groups }, [x]) {
  const counters = ["single_kills", "double_kills", "victims_bitten", "hunters_bitten"];
  const figures = counters.map((counter) => counterCurves(groups, x, counter));
  return [...whoWins(groups, x), { title: "Kills and bites", note: BAND_NOTE, figures }];
}

function course({ groups }, [limits]) {
  const x = { ...limits, title: "Turn" };
  const populations = ["zombies_left", "victims_left", "hunters_left"];
  const note = `${BAND_NOTE} A game that has ended keeps its last counts.`;
  const together = () => ({
    title: "Zombies, victims and hunters",
    traces: populations.flatMap((counter) =>
      counterBand({ columns: groups[0].columns }, x, counter, words(counter.replace("_left", "")))),
    layout: along(x, axis("Number on the map", { rangemode: "nonnegative" }), { height: 420 }),
  });
  const figures = groups.length > 1 ? populations.map((counter) => counterCurves(groups, x, counter)) : [together()];
  return [{ title: "The populations over time", note, across: figures.length, figures }, ...whoWins(groups, x)];
}
