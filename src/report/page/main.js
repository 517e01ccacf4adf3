// Draws the chosen slice. `data-drawn` on the body says which one is complete.

const data = JSON.parse(document.getElementById("data").textContent);
const SHAPES = { point, curve, course, map, scatter, thresholds };
const selector = document.getElementById("slice");

// A group that is in several slices is stored once, and has its own label and colour in each.
function withSharedGroups(slice) {
  const whole = (group) => ({ ...data.slices[group.first_of_slice]?.groups[0], ...group });
  return { ...slice, groups: slice.groups.map(whole) };
}

async function show(place) {
  const slice = withSharedGroups(data.slices[place]);
  const holder = document.getElementById("figures");
  delete document.body.dataset.drawn;
  document.getElementById("finding").textContent = slice.finding;
  showTables(slice);
  holder.querySelectorAll(".plot").forEach((plot) => Plotly.purge(plot));
  holder.replaceChildren();

  const sections = [comparisonSection(slice), ...SHAPES[data.shape](slice, data.axes, data), varianceShares(data.effects)];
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

// The address holds the choice, so that Back, a reload and a link all come to the same one.
function showChosen() {
  const place = Number(location.hash.match(/^#choice-(\d+)$/)?.[1]);
  selector.value = place < data.slices.length ? place : data.opening;
  return show(selector.selectedIndex);
}

// The browser would go back to the reader's place before the figures are there, and so miss it.
function keepReadersPlace() {
  const remember = () => history.replaceState({ scrollY }, "");
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(remember, 150);
  });
  addEventListener("beforeunload", remember);
}

data.slices.forEach(({ label }, place) => selector.add(new Option(label, place)));
document.getElementById("selector").hidden = data.slices.length === 1;
selector.onchange = () => location.replace(`#choice-${selector.value}`);
window.onhashchange = showChosen;
new ResizeObserver(pinColumns).observe(document.querySelector("#summary .scroll"));

history.scrollRestoration = "manual";
const readersPlace = history.state?.scrollY;
showChosen();
if (readersPlace) scrollTo(0, readersPlace);
keepReadersPlace();
