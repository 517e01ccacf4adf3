// The page's two tables, which follow the selector: the finding's, and the rows of the summary.
/* global element */
/* exported pinColumns, showTables */

// The first `headings` cells of each row say which row it is.
function fillRows(body, rows, headings) {
  body.replaceChildren();
  for (const cells of rows) {
    const row = element("tr", body);
    cells.forEach((textContent, column) => element(column < headings ? "th" : "td", row, { textContent }));
  }
}

// A search has one table for all its choices, so its slices have none of their own.
function showTables({ changes, table }) {
  document.getElementById("changes").hidden = !changes;
  if (changes) {
    fillRows(document.querySelector("#changes thead"), [changes.header], Infinity);
    fillRows(document.querySelector("#changes tbody"), changes.rows, changes.labels);
    document.querySelector("#changes p").textContent = changes.caption;
    const headings = [...document.querySelectorAll("#changes thead th")];
    headings.slice(0, changes.labels).forEach((heading) => heading.classList.add("words"));
  }
  if (table) {
    fillRows(document.querySelector("#summary tbody"), table.rows, table.keys);
    document.querySelector("#summary p").textContent = table.caption;
  }
  pinColumns();
}

// The columns that say which row it is stay in view, as many as leave room for the others.
function pinColumns() {
  const rows = [...document.querySelector("#summary table").rows];
  const mostWidth = 0.65 * document.querySelector("#summary .scroll").clientWidth;
  let left = 0;
  rows.at(-1).querySelectorAll("th").forEach((heading, column) => {
    const { width } = heading.getBoundingClientRect();
    const isPinned = left + width <= mostWidth;
    for (const { cells } of rows) {
      cells[column].classList.toggle("pinned", isPinned);
      cells[column].style.left = isPinned ? `${left}px` : "";
    }
    left += width;
  });
}
