// Text for Plotly, which reads tags, entities and templates in it, and never breaks a line by itself.
/* exported FONT, asLabel, asPlainText, legendHeight, linesWithin, textWidth */

const FONT = "Helvetica, Arial, sans-serif";

const asPlainText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("%{", "&#37;{");

const measurer = document.createElement("canvas").getContext("2d");

// In pixels, for a font size in pixels.
function textWidth(text, size) {
  measurer.font = `${size}px ${FONT}`;
  return measurer.measureText(text).width;
}

// Lines that each pass `fits`. They are broken at a space, or within a word that is too long alone.
function linesWithin(text, fits) {
  const lines = [];
  let line = "";
  for (const letter of text) {
    if (letter !== " " && line && !fits(line + letter)) {
      const space = line.lastIndexOf(" ");
      lines.push(space > 0 ? line.slice(0, space) : line);
      line = space > 0 ? line.slice(space + 1) : "";
    }
    line += letter;
  }
  return line ? [...lines, line] : lines;
}

// A name in a legend or on an axis. It may be a user's own text, of up to 80 letters.
const asLabel = (text, letters = 34) => linesWithin(text, (line) => line.length <= letters).map(asPlainText).join("<br>");

// About how high a figure's legend will be. Plotly lays its entries out in columns of equal width.
function legendHeight(traces, layout, width) {
  const names = traces.filter(({ name, showlegend }) => name && showlegend !== false).map(({ name }) => name.split("<br>"));
  if (layout.showlegend === false || names.length === 0) return 0;
  const [symbolWidth, axisWidth, lineHeight, padding] = [45, 80, 16, 4];
  const entryWidth = symbolWidth + Math.max(...names.flat().map((line) => textWidth(line, 12)));
  const rows = Math.ceil(names.length / Math.max(1, Math.floor((width - axisWidth) / entryWidth)));
  return rows * (padding + lineHeight * Math.max(...names.map((lines) => lines.length)));
}
