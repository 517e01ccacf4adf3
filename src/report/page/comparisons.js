// How far each assumption moves the result, when it alone is changed.
/* global HUMAN, INK, axis, decimal, errorBars, wholeAxis */
/* exported assumptionShifts */

// A dot and a bar for each row, beside a line at `reference`. A row is [label, { value, low, high }].
function forest(rows, reference, meta, xaxis, unit) {
  const [x, low, high] = ["value", "low", "high"].map((part) => rows.map(([, estimate]) => estimate[part]));
  const dots = {
    x, y: rows.map(([label]) => label), meta, mode: "markers", marker: { color: HUMAN, size: 9 },
    error_x: errorBars(x, low, high, HUMAN), hovertemplate: "%{y}: %{text}<extra></extra>",
    text: x.map((value, row) => `${decimal(value)}${unit} (${decimal(low[row])} to ${decimal(high[row])})`),
  };
  const line = { type: "line", x0: reference, x1: reference, yref: "paper", y0: 0, y1: 1, line: { color: INK, width: 1 } };
  const yaxis = axis("", { type: "category", autorange: "reversed" });
  return { traces: [dots], layout: { xaxis, yaxis, shapes: [line], showlegend: false, height: 110 + 30 * rows.length } };
}

function tippingPoints({ tipping_point: reference, changes }, x) {
  const crossing = changes.filter((change) => change.tipping_point);
  if (!reference || crossing.length === 0) return [];
  const rows = [["no change", reference], ...crossing.map((change) => [change.label, change.tipping_point])];
  const missing = changes.filter((change) => !change.tipping_point).map(({ label }) => label);
  const absent = missing.length > 0 ? ` The range that was swept holds no clear crossing for ${missing.join(", ")}.` : "";
  return [{
    title: "The tipping point under each assumption",
    note: `Where the win curve crosses 50%, interpolated. Bars span the values tried that are clearly on either side.${absent}`,
    ...forest(rows, reference.value, "tipping_point", wholeAxis(x, { type: "linear", dtick: undefined }), x.suffix),
  }];
}

function assumptionShifts({ shifts }, [x]) {
  if (!shifts) return { figures: [] };
  const inPoints = ({ value, low, high }) => ({ value: 100 * value, low: 100 * low, high: 100 * high });
  const rows = shifts.changes.map(({ label, difference }) => [label, inPoints(difference)]);
  const winChance = {
    title: "The change in the win chance",
    note: `${shifts.measure ? `Taken ${shifts.measure}. ` : ""}Bars are 95% intervals.`,
    ...forest(rows, 0, "difference", axis("Percentage points"), " points"),
  };
  const figures = [...tippingPoints(shifts, x), winChance];
  const note = `One assumption is changed at a time, starting from ${shifts.baseline}.`;
  return { title: "How far each assumption moves the result", note, across: figures.length, figures };
}
