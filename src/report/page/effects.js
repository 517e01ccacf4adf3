// The variance shares of `effects.csv`, as a table of shaded cells.

function varianceShares(effects) {
  const defined = effects.filter(({ share }) => share !== null);
  const [metrics, sources] = ["metric", "source"].map((key) => [...new Set(defined.map((row) => row[key]))]);
  const z = metrics.map((metric) => defined.filter((row) => row.metric === metric).map(({ share }) => share));
  const shaded = {
    type: "heatmap", x: sources.map(words), y: metrics.map(words), z, meta: "effects", xgap: 2, ygap: 2,
    zmin: 0, zmax: 1, colorscale: [[0, "#f3f1f9"], [1, "#332288"]], showscale: false, texttemplate: "%{z:.0%}",
    text: z.map((row) => row.map(percent)), hovertemplate: "%{x}: %{text} of the variance in %{y}<extra></extra>",
  };
  const bare = { showgrid: false, showline: false, ticks: "" };
  const layout = {
    xaxis: axis("Source of variance", bare), yaxis: axis("Result", { ...bare, autorange: "reversed" }),
    height: 110 + 30 * metrics.length,
  };
  return {
    title: "What matters most", across: 1, isOfWholeSweep: true,
    note: "Over the whole sweep. Each row adds up to 100%, and its shares depend on the ranges that were swept.",
    figures: metrics.length > 0 ? [{ title: "Shares of the variance", traces: [shaded], layout }] : [],
  };
}
