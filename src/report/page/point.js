// One point, or a few to compare: outcomes, game lengths, and the spread of each counter.

// A group's place on an axis of names. Such an axis is told its type, since a name may be 007.
const category = ({ label }) => (label === null ? null : asLabel(label, 16));

function metricBars(groups, metric) {
  const [y, low, high] = metricColumns(metric).map((name) => groups.map(({ columns }) => columns[name][0]));
  const bar = {
    type: "bar", meta: "metric", x: groups.map((group) => category(group) ?? words(metric.name)), y, customdata: zip(low, high),
    marker: { color: groups.map((group) => faint(look(group, COUNTERS[metric.name] ?? INK).colour, 0.75)) }, width: 0.6,
    error_y: errorBars(y, low, high, INK),
    hovertext: zip(y, low, high).map(withInterval(metricFormat(metric))), hovertemplate: "%{hovertext}<extra></extra>",
  };
  const yaxis = metric.is_share ? shareAxis("Share of games", { range: [0, 1.02] }) : axis("Mean of a game");
  const layout = { xaxis: axis("", { showgrid: false, type: "category" }), yaxis, showlegend: false };
  return { title: metric.title, note: "Whiskers are 95% intervals.", traces: [bar], layout };
}

function outcomeBars(groups) {
  const isCompared = groups[0].label !== null;
  const traces = OUTCOMES.map(({ name, colour }, outcome) => {
    const [share, low, high] = ["share", "ci_low", "ci_high"].map((statistic) =>
      groups.map(({ columns }) => columns[`${name}_${statistic}`][0]));
    return {
      type: "bar", name: words(name), meta: `${name}_share`, marker: { color: colour }, offsetgroup: isCompared ? outcome : 0,
      x: groups.map((group) => category(group) ?? words(name)), y: share, customdata: zip(low, high),
      error_y: errorBars(share, low, high, INK),
      hovertext: zip(share, low, high).map(shareWithInterval), hovertemplate: "%{hovertext}",
    };
  });
  // Each share is written over its bar, where even one too small to have a height can be read.
  const labels = traces.map(({ x, y, customdata, offsetgroup }) => ({
    x, y: customdata.map(([, high]) => high), text: y.map(percent), offsetgroup,
    mode: "text", textposition: "top center", textfont: { size: 11 }, cliponaxis: false, hoverinfo: "skip", showlegend: false,
  }));
  const layout = {
    xaxis: axis(isCompared ? "" : "Outcome", { showgrid: false, type: "category" }), yaxis: shareAxis("Share of games", { range: [0, 1.09] }),
    barmode: "group", scattermode: "group", showlegend: isCompared,
  };
  return { title: "Outcomes", note: "Whiskers are 95% intervals.", traces: [...traces, ...labels], layout };
}

// A histogram's bars, each as wide as the whole numbers that it holds. The last may hold few and
// yet be the tallest, so none is drawn narrower than the first.
function bars(edges, counts, more) {
  const bins = zip(edges.slice(0, -1), edges.slice(1));
  const width = bins.map(([from, to]) => Math.max(to - from, edges[1] - edges[0]));
  return {
    type: "bar", x: bins.map(([from], bin) => from + (width[bin] - 1) / 2), y: counts, width,
    customdata: bins.map(([from, to]) => (to - from > 1 ? `${from} to ${to - 1}` : `${from}`)),
    hovertemplate: "%{customdata}: %{y:,} games", ...more,
  };
}

function gameLengths(group) {
  const { edges, counts } = group.histograms.turns_played;
  const traces = OUTCOMES.map(({ name, colour }, outcome) =>
    bars(edges, counts[outcome], { name: words(name), meta: "turns_played", marker: { color: colour } }));
  // A game that is over at the start has no place on a log scale.
  const scale = edges[0] > 0 ? { type: "log", dtick: edges.at(-1) > 300 * edges[0] ? 1 : "D2" } : {};
  const xaxis = axis(scale.type ? "Turns played (log scale)" : "Turns played", { ...scale, tickformat: ",.0f" });
  const layout = { xaxis, yaxis: axis("Games"), barmode: "stack", showlegend: true };
  return { title: titled("Game length", group), traces: traces.filter((trace) => sum(trace.y) > 0), layout };
}

function histogram(groups, counter) {
  const traces = groups.map((group) => {
    const { edges, counts } = group.histograms[counter];
    const { colour, dash } = look(group, COUNTERS[counter]);
    const trace = bars(edges, zip(...counts).map(sum), { name: group.label ?? "", meta: counter });
    if (groups.length === 1 || edges.length === 2) return { ...trace, marker: { color: colour } };
    return { ...trace, type: "scatter", mode: "lines", line: { shape: "hvh", color: colour, dash, width: 1.6 } };
  });
  const xaxis = wholeAxis({ title: words(counter), values: groups[0].histograms[counter].edges }, { type: "linear" });
  const layout = { xaxis, yaxis: axis("Games", { rangemode: "tozero" }), height: groups.length > 1 ? 300 : 250 };
  return { title: words(counter), traces, layout };
}

// What the summary alone tells of a counter's spread.
function quantileBoxes(groups, counter) {
  const traces = groups.map((group) => {
    const of = (statistic) => group.columns[`${counter}_${statistic}`];
    return {
      type: "box", name: group.label ?? "", x: [category(group) ?? ""], meta: counter, hoverinfo: "y",
      lowerfence: of("min"), q1: of("p05"), median: of("median"), q3: of("p95"), upperfence: of("max"),
      marker: { color: look(group, COUNTERS[counter] ?? INK).colour }, line: { width: 1.5 },
    };
  });
  const isLog = counter === "turns_played" && traces.every((trace) => trace.lowerfence[0] > 0);
  const yaxis = axis(words(counter), isLog ? { type: "log", tickformat: ",.0f", nticks: 5 } : {});
  return { title: words(counter), traces, layout: { xaxis: axis("", { type: "category" }), yaxis, showlegend: false, height: 250 } };
}

function point({ groups, metric }) {
  const leading = metricSections(metric, () => [metricBars(groups, metric)], groups.length > 3 && { across: 1 });
  return [...leading, ...outcomesAndCounters(groups)];
}

function outcomesAndCounters(groups) {
  const counters = counted(groups, Object.keys(COUNTERS));
  if (!groups[0].histograms) {
    const figures = [...counters, "turns_played"].map((counter) => quantileBoxes(groups, counter));
    const note = "Boxes span the 5th to the 95th percentile, with a line at the median. Whiskers reach the extremes.";
    return [{ title: "Who wins", figures: [outcomeBars(groups)] }, { title: "What happens", note, figures }];
  }
  const title = "Who wins, and when";
  const [outcomes, lengths] = [outcomeBars(groups), groups.map(gameLengths)];
  const spreads = { title: "What happens", figures: counters.map((counter) => histogram(groups, counter)) };
  if (groups.length === 1) return [{ title, figures: [outcomes, ...lengths] }, { ...spreads, across: 3 }];
  return [{ title, across: 1, figures: [outcomes] }, { figures: lengths }, spreads];
}
