// Saves a figure so that it stands alone: with its title, its conditions and its key, at one size.
/* global Plotly */
/* exported save */

const SAVED = { width: 800, plotHeight: 480, lineHeight: 17, titleLetters: 72, noteLetters: 110 };

// Plotly reads tags and entities in any text.
const asPlainText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// Lines of at most so many letters, broken at a space where there is one.
function wrapped(text, letters) {
  const line = new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S{${letters}}`, "gu");
  return (text.match(line) ?? []).map(asPlainText);
}

// Words that say what the file is, and a checksum that tells it from that of other results.
function fileName(names, content) {
  const slug = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 40);
  const checksum = [...JSON.stringify(content)].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) >>> 0, 0);
  return [...names.map(slug), checksum.toString(36)].filter(Boolean).join("-");
}

// `about` has the sweep's `title`, its `conditions`, and the `choice` of the selector.
function save(plot, { title, note }, about, format) {
  const heading = wrapped(title, SAVED.titleLetters);
  const conditions = [about.choice, about.conditions].filter(Boolean).join(" · ");
  const notes = [about.title, conditions, note].flatMap((text) => wrapped(text ?? "", SAVED.noteLetters));
  const layout = structuredClone(plot.layout);
  const headingHeight = 16 + 22 * heading.length;
  const top = headingHeight + SAVED.lineHeight * notes.length + 64;
  const height = top + Math.max(SAVED.plotHeight, plot.clientHeight);
  layout.margin = { ...layout.margin, t: top };
  layout.title = {
    text: heading.join("<br>"), font: { size: 18 }, subtitle: { text: notes.join("<br>"), font: { size: 13 } },
    xref: "container", x: 0.02, xanchor: "left", yref: "container", y: 1 - 28 / height, yanchor: "bottom",
  };
  const filename = fileName([about.title ?? "", title, about.choice ?? ""], [notes, plot.data]);
  const scale = format === "png" ? 3 : 1;
  return Plotly.downloadImage({ data: plot.data, layout }, { format, filename, width: SAVED.width, height, scale });
}
