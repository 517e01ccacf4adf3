// A search's thresholds: against another parameter, or with none, on the curve that was probed.

const GOALS = {
  humans_win: { title: WIN_CHANCE, colour: HUMAN },
  zombies_win: { title: "Chance that zombies win", colour: ZOMBIE },
  victims_saved: { title: "Mean share of victims never bitten", colour: HUMAN },
};

const level = (target) => `${Number((100 * target).toPrecision(12))}%`;
const answered = (rows) => rows.filter(({ cells }) => cells !== null);
// The threshold, and the two ends of its bracket.
const answers = (rows) => [0, 1, 2].map((cell) => rows.map(({ cells }) => cells?.[cell] ?? null));

// A row with no threshold leaves a gap in its line.
function thresholdLine({ rows, name, style }, place, isJoined) {
  const [y, low, high] = answers(rows);
  return {
    x: rows.map(({ at }) => at[place]), y, name, meta: "threshold", mode: isJoined ? "lines+markers" : "markers",
    customdata: zip(low, high, rows.map(({ status }) => status)), error_y: errorBars(y, low, high, style.colour),
    line: { color: style.colour, dash: style.dash, width: 2 }, marker: { symbol: style.symbol, size: 7 },
    hovertemplate: "%{y:,} at %{x:,} (%{customdata[2]}: %{customdata[0]:,} to %{customdata[1]:,})",
  };
}

function thresholdCurves(groups, varied, others, goal) {
  const targets = [...new Set(groups[0].rows.map(({ target }) => target))];
  const onTarget = (group, target) => group.rows.filter((row) => row.target === target);
  const byGroup = (target) => ({
    title: `For ${level(target)}`,
    lines: groups.map((group) => ({ rows: onTarget(group, target), name: group.label ?? "", style: look(group, goal.colour) })),
  });
  const byTarget = () => ({
    title: `For ${targets.map(level).join(", ")}`,
    lines: targets.map((target, place) => ({ rows: onTarget(groups[0], target), name: level(target), style: COMPARED[place] })),
  });
  const overlaysTargets = groups[0].label === null && targets.length > 1 && targets.length <= COMPARED.length;
  const panels = overlaysTargets ? [byTarget()] : targets.map(byGroup);
  return panels.flatMap(({ title, lines }) => others.map((x, place) => {
    const values = lines.flatMap(({ rows }) => answered(rows).flatMap(({ cells }) => cells)).sort((a, b) => a - b);
    const yaxis = wholeAxis({ title: varied.title, values: [0, ...values] }, { rangemode: "tozero" });
    const traces = lines.map((line) => thresholdLine(line, place, others.length === 1));
    return { title, traces, layout: { xaxis: wholeAxis(x), yaxis, showlegend: lines.length > 1, height: 380 } };
  }));
}

function probedCurve(group, varied, goal) {
  const { colour, dash, symbol } = look(group, goal.colour);
  const rows = answered(group.rows);
  const [x, low, high] = answers(rows);
  return [
    {
      x: group.probes.map(({ value }) => value), y: group.probes.map(({ mean }) => mean), meta: "probes",
      name: group.label ?? "Candidates tried", customdata: group.probes.map(({ runs }) => runs), mode: "lines+markers",
      line: { color: colour, dash, width: 1.5 }, marker: { symbol, size: 5 },
      hovertemplate: `%{x:,} ${varied.column}: %{y:.1%} in %{customdata:,} games`,
    },
    {
      x, y: rows.map(({ target }) => target), meta: "threshold", name: "Threshold", showlegend: group.label === null,
      mode: "markers", marker: { symbol: `${symbol}-open`, size: 13, color: colour, line: { width: 2 } },
      customdata: zip(low, high), error_x: errorBars(x, low, high, colour),
      hovertemplate: "%{x:,} for %{y:.1%} (%{customdata[0]:,} to %{customdata[1]:,})",
    },
  ];
}

// The search also tries candidates far from any threshold, which would squeeze the rest.
function closeUp(groups, varied) {
  const ends = groups.flatMap(({ rows }) => answered(rows).flatMap(({ cells }) => cells));
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const room = Math.max(3, (to - from) / 2);
  const range = [Math.max(varied.values[0], from - room) - 0.3, Math.min(varied.values.at(-1), to + room) + 0.3];
  return ends.length > 0 ? [{ title: "Near the thresholds", xaxis: wholeAxis({ ...varied, values: range }, { type: "linear", range }) }] : [];
}

function thresholds({ groups }, [varied, ...others], { goal: name }) {
  const goal = GOALS[name];
  if (others.length > 0) {
    const figures = thresholdCurves(groups, varied, others, goal);
    const note = `Each target is a ${goal.title.toLowerCase()}. Bars are 95% brackets, and a gap is a row with no threshold.`;
    return [{ title: "Thresholds", note, across: figures.length === 1 ? 1 : undefined, figures }];
  }
  const shapes = groups[0].rows.map(({ target }) => ({
    type: "line", xref: "paper", x0: 0, x1: 1, y0: target, y1: target, layer: "below", line: { color: NEITHER, width: 1 },
  }));
  const views = [...closeUp(groups, varied), { title: "All that was tried", xaxis: wholeAxis(varied) }];
  const figures = views.map(({ title, xaxis }) => ({
    title, traces: groups.flatMap((group) => probedCurve(group, varied, goal)),
    layout: { xaxis, yaxis: shareAxis(goal.title, { range: [-0.04, 1.04] }), shapes, showlegend: true, height: 380 },
  }));
  const note = "Grey lines are the targets. Open markers are the thresholds, with their 95% brackets.";
  return [{ title: "The evidence", note, across: figures.length, figures }];
}
