// Each case against the baseline: a dot and a bar for each, beside a line for the baseline.
/* global HUMAN, INK, asLabel, axis */
/* exported comparisonSection */

// The height of a row, for each line of its label and for the space around them.
const LABEL_LINE = 15, ROW_PADDING = 16;

// An end that the runs do not bound is drawn as a dotted line, out to the edge of the figure.
function intervalBars(rows, [left, right]) {
  const bar = (row, from, to, dash) => ({
    x: [from, to], y: [row, row], mode: "lines", line: { color: HUMAN, width: 1.6, dash }, hoverinfo: "skip",
  });
  return rows.flatMap(({ value, low, high }, row) => (low === null && high === null ? [] : [
    bar(row, low ?? left, value, low === null ? "dot" : "solid"),
    bar(row, value, high ?? right, high === null ? "dot" : "solid"),
  ]));
}

function intervalChart({ name, title, note, axis_title: axisTitle, unit, reference, rows }) {
  const ends = [reference, ...rows.flatMap(({ value, low, high }) => [low ?? value, high ?? value])];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const margin = 0.08 * (most - least) || 1;
  const range = [least - margin, most + margin];

  // The rows are numbered, so that Plotly cannot take a name such as 007 for a number.
  const places = rows.map((_, row) => row);
  const labels = rows.map(({ label }) => asLabel(label, 22));
  const dots = {
    x: rows.map(({ value }) => value), y: places, meta: name, customdata: rows.map(({ low, high }) => [low, high]),
    mode: "markers", marker: { color: HUMAN, size: 9 },
    text: rows.map(({ text }, row) => `${labels[row]}<br><b>${text}</b>`), hovertemplate: "%{text}<extra></extra>",
  };
  const baseline = { type: "line", x0: reference, x1: reference, yref: "paper", y0: 0, y1: 1, line: { color: INK, width: 1 } };
  const mostLines = Math.max(...labels.map((label) => label.split("<br>").length));
  const layout = {
    xaxis: axis(axisTitle, { range, ticksuffix: unit }),
    yaxis: axis("", { tickvals: places, ticktext: labels, range: [rows.length - 0.5, -0.5] }),
    shapes: [baseline], showlegend: false, height: 80 + rows.length * (ROW_PADDING + LABEL_LINE * mostLines),
  };
  return { title, note, traces: [...intervalBars(rows, range), dots], layout };
}

function comparisonSection({ comparisons = [] }) {
  return { title: "Against the baseline", across: comparisons.length, figures: comparisons.map(intervalChart) };
}
