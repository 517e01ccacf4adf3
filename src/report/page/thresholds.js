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

const bracketed = (varied, [threshold, low, high]) =>
  `${valueOn(varied, threshold)}${low < high ? ` (${low}${varied.suffix} to ${high}${varied.suffix})` : ""}`;

// A row with no threshold leaves a gap in its line.
function thresholdLine({ rows, name, style }, varied, x, place, isJoined) {
  const [y, low, high] = answers(rows);
  return {
    x: rows.map(({ at }) => at[place]), y, name, meta: "threshold", mode: isJoined ? "lines+markers" : "markers",
    customdata: zip(low, high, rows.map(({ status }) => status)), error_y: errorBars(y, low, high, style.colour),
    line: { color: style.colour, dash: style.dash, width: 2 }, marker: { symbol: style.symbol, size: 7 },
    text: rows.map(({ at, cells, status }) => cells && `${bracketed(varied, cells)}, ${status}<br>${valueOn(x, at[place])}`),
    hovertemplate: "%{text}",
  };
}

// In place of a figure with no threshold to show: how near the candidates came to the target.
function nearMisses(lines, targets, x, place, goal) {
  const traces = lines.flatMap(({ rows, name, style }) => ["Lowest", "Highest"].map((end, side) => ({
    x: rows.map(({ at }) => at[place]), y: rows.map(({ extremes }) => extremes[side]), meta: "extremes",
    name: [end, name].filter(Boolean).join(": "), mode: "markers",
    marker: { color: style.colour, symbol: side ? style.symbol : `${style.symbol}-open`, size: 8 },
    text: rows.map(({ extremes, status }) => `${percent(extremes[side])}, ${status}`), hovertemplate: "%{text}",
  })));
  const yaxis = shareAxis(goal.title, { range: [-0.04, 1.04] });
  return {
    note: "No threshold was found. These are the extremes over the candidates tried, and a grey line is a target.",
    traces, layout: { xaxis: wholeAxis(x), yaxis, shapes: targets.map(levelLine), showlegend: true, height: 380 },
  };
}

function thresholdCurves(groups, varied, others, goal) {
  const targets = [...new Set(groups[0].rows.map(({ target }) => target))];
  const onTarget = (group, target) => group.rows.filter((row) => row.target === target);
  const byGroup = (target) => ({
    title: `Threshold for a target of ${level(target)}`,
    lines: groups.map((group) => ({ rows: onTarget(group, target), name: group.label ?? "", style: look(group, goal.colour) })),
  });
  const byTarget = () => ({
    title: `Thresholds for targets of ${new Intl.ListFormat("en-GB").format(targets.map(level))}`,
    lines: targets.map((target, place) => ({ rows: onTarget(groups[0], target), name: level(target), style: COMPARED[place] })),
  });
  const overlaysTargets = groups[0].label === null && targets.length > 1 && targets.length <= COMPARED.length;
  const panels = overlaysTargets ? [byTarget()] : targets.map(byGroup);
  return panels.flatMap(({ title: forTargets, lines }) => others.map((x, place) => {
    const title = `${forTargets}, by ${words(x.name).toLowerCase()}`;
    const values = lines.flatMap(({ rows }) => answered(rows).flatMap(({ cells }) => cells)).sort((a, b) => a - b);
    if (values.length === 0) return { title, ...nearMisses(lines, [...new Set(lines.map(({ rows }) => rows[0].target))], x, place, goal) };
    const yaxis = wholeAxis({ ...varied, values: [0, ...values] }, { type: "linear", rangemode: "tozero" });
    const traces = lines.map((line) => thresholdLine(line, varied, x, place, others.length === 1));
    const note = "Bars are 95% brackets, and a gap is a row with no threshold.";
    return { title, note, traces, layout: { xaxis: wholeAxis(x), yaxis, showlegend: lines.length > 1, height: 380 } };
  }));
}

function probedCurve(group, varied, goal) {
  const { colour, dash, symbol } = look(group, goal.colour);
  const rows = answered(group.rows);
  const [x, low, high] = answers(rows);
  return [
    {
      x: group.probes.map(({ value }) => value), y: group.probes.map(({ mean }) => mean), meta: "probes",
      name: group.label ?? "Candidates tried", mode: "lines+markers",
      line: { color: colour, dash, width: 1.5 }, marker: { symbol, size: 5 },
      text: group.probes.map(({ value, mean, runs }) => `${percent(mean)} of ${grouped(runs)}<br>${valueOn(varied, value)}`),
      hovertemplate: "%{text}",
    },
    {
      x, y: rows.map(({ target }) => target), meta: "threshold", name: "Threshold", showlegend: group.label === null,
      mode: "markers", marker: { symbol: `${symbol}-open`, size: 13, color: colour, line: { width: 2 } },
      customdata: zip(low, high), error_x: errorBars(x, low, high, colour),
      text: rows.map(({ cells, target }) => `Target ${level(target)}<br>${bracketed(varied, cells)}`), hovertemplate: "%{text}",
    },
  ].filter((trace) => trace.x.length > 0);
}

// The search also tries candidates far from any threshold, which would squeeze the rest.
function closeUp(groups, varied) {
  const ends = groups.flatMap(({ rows }) => answered(rows).flatMap(({ cells }) => cells));
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const step = Math.min(...varied.values.slice(1).map((value, place) => value - varied.values[place]));
  const room = Math.max(3 * step, (to - from) / 2);
  const values = [Math.max(varied.values[0], from - room), Math.min(varied.values.at(-1), to + room)];
  const xaxis = wholeAxis({ ...varied, values }, { type: "linear", range: padded(values, 0.05) });
  return ends.length > 0 ? [{ title: "Near the thresholds", xaxis }] : [];
}

function thresholds({ groups }, [varied, ...others], { goal: name }) {
  const goal = GOALS[name];
  if (others.length > 0) {
    const figures = thresholdCurves(groups, varied, others, goal);
    const note = `Each target is a ${goal.title.toLowerCase()}.`;
    return [{ title: "Thresholds", note, across: figures.length === 1 ? 1 : undefined, figures }];
  }
  const shapes = groups[0].rows.map(({ target }) => levelLine(target));
  const views = [...closeUp(groups, varied), { title: "All that was tried", xaxis: wholeAxis(varied) }];
  const figures = views.map(({ title, xaxis }) => ({
    title, traces: groups.flatMap((group) => probedCurve(group, varied, goal)),
    layout: { xaxis, yaxis: shareAxis(goal.title, { range: [-0.04, 1.04] }), shapes, showlegend: true, height: 380 },
  }));
  const note = "Grey lines are the targets. Open markers are the thresholds, with their 95% brackets.";
  return [{ title: "The evidence", note, across: figures.length, figures }];
}
