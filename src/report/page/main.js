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

  const sections = [assumptionShifts(slice, data.axes), ...SHAPES[data.shape](slice, data.axes, data), varianceShares(data.effects)];
  // A group that is alone has no legend to name it.
  const choice = [slice.label, slice.groups.length === 1 && slice.groups[0].label].filter(Boolean).join(", ");
  const drawings = sections.filter(({ figures }) => figures.length > 0).flatMap((section) => {
    const parent = element("section", holder);
    if (section.title) element("h2", parent, { textContent: section.title });
    if (section.note) element("p", parent, { textContent: section.note, className: "aside" });
    const panels = element("div", parent, { className: "panels" });
    panels.style.setProperty("--across", section.across ?? across(section.figures.length));
    const about = { title: data.title, conditions: data.conditions, choice: section.isOfWholeSweep ? "" : choice, note: section.note };
    return section.figures.map((figure) => frame(panels, figure, about));
  });
  await Promise.all(drawings.map((draw) => draw()));
  document.body.dataset.drawn = place;
}

// The columns that say which row it is stay in view, as many as leave room for the others.
function pinColumns() {
  const rows = [...document.querySelector("table").rows];
  const room = 0.65 * document.querySelector(".scroll").clientWidth;
  const widths = [...rows.at(-1).querySelectorAll("th")].map((cell) => cell.getBoundingClientRect().width);
  widths.forEach((width, column) => {
    const left = sum(widths.slice(0, column));
    rows.forEach((row) => (row.cells[column].style.left = left + width <= room ? `${left}px` : ""));
  });
}
new ResizeObserver(pinColumns).observe(document.querySelector(".scroll"));

const selector = document.getElementById("slice");
data.slices.forEach(({ label }, place) => selector.add(new Option(label, place)));
document.getElementById("selector").hidden = data.slices.length === 1;

// The address holds the choice, so that Back, a reload and a link all come to the same one.
function showChosen() {
  const place = Number(location.hash.match(/^#choice-(\d+)$/)?.[1]);
  selector.value = place < data.slices.length ? place : data.opening;
  show(selector.selectedIndex);
}
selector.onchange = () => location.replace(`#choice-${selector.value}`);
window.onhashchange = showChosen;
showChosen();
