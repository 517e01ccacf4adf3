// Draws the chosen slice. `data-drawn` on the body says which one is complete.

const data = JSON.parse(document.getElementById("data").textContent);
const SHAPES = { point, curve, course, map, scatter, thresholds };

async function show(place) {
  const slice = data.slices[place];
  const holder = document.getElementById("figures");
  delete document.body.dataset.drawn;
  document.getElementById("finding").textContent = slice.finding;
  holder.querySelectorAll(".plot").forEach((plot) => Plotly.purge(plot));
  holder.replaceChildren();

  const sections = [...SHAPES[data.shape](slice, data.axes, data), varianceShares(data.effects)];
  const drawings = sections.filter(({ figures }) => figures.length > 0).flatMap((section) => {
    const parent = element("section", holder);
    if (section.title) element("h2", parent, { textContent: section.title });
    if (section.note) element("p", parent, { textContent: section.note, className: "aside" });
    const panels = element("div", parent, { className: "panels" });
    panels.style.setProperty("--across", section.across ?? across(section.figures.length));
    return section.figures.map((figure) => frame(panels, figure));
  });
  await Promise.all(drawings.map((draw) => draw()));
  document.body.dataset.drawn = place;
}

const selector = document.getElementById("slice");
data.slices.forEach(({ label }, place) => selector.add(new Option(label, place)));
selector.value = data.opening;
selector.onchange = () => show(selector.selectedIndex);
document.getElementById("selector").hidden = data.slices.length === 1;
show(data.opening);
