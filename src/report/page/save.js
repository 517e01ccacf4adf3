// Saves a figure so that it stands alone: with its title, its conditions and its key, at one size.
/* global Plotly, asPlainText, legendHeight, linesWithin, textWidth */
/* exported save */

const SAVED = { width: 800, textWidth: 760, plotHeight: 480, lineHeight: 17, titleSize: 18, noteSize: 13 };

// Words that say what the file is, and a checksum that tells it from that of other results.
function fileName(names, content) {
  const slug = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 40);
  const checksum = [...JSON.stringify(content)].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) >>> 0, 0);
  return [...names.map(slug), checksum.toString(36)].filter(Boolean).join("-");
}

// `about` has the sweep's `title`, its `conditions`, and the `choice` of the selector.
function save(plot, { title, note }, about, format) {
  const wrapped = (text, size) => linesWithin(text ?? "", (line) => textWidth(line, size) <= SAVED.textWidth).map(asPlainText);
  const heading = wrapped(title, SAVED.titleSize);
  const conditions = [about.choice, about.conditions].filter(Boolean).join(" · ");
  const notes = [about.title, conditions, note].flatMap((text) => wrapped(text, SAVED.noteSize));
  const layout = structuredClone(plot.layout);
  const headingHeight = 16 + 22 * heading.length;
  const top = headingHeight + SAVED.lineHeight * notes.length + 36 + Math.max(28, legendHeight(plot.data, layout, SAVED.width));
  const height = top + Math.max(SAVED.plotHeight, plot.clientHeight);
  layout.margin = { ...layout.margin, t: top };
  layout.title = {
    text: heading.join("<br>"), font: { size: SAVED.titleSize },
    subtitle: { text: notes.join("<br>"), font: { size: SAVED.noteSize } },
    xref: "container", x: 0.02, xanchor: "left", yref: "container", y: 1 - 28 / height, yanchor: "bottom",
  };
  const filename = fileName([about.title ?? "", title, about.choice ?? ""], [notes, plot.data]);
  const scale = format === "png" ? 3 : 1;
  return Plotly.downloadImage({ data: plot.data, layout }, { format, filename, width: SAVED.width, height, scale });
}
