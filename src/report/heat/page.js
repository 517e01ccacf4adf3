"use strict";

// The red, green and blue of a wall, as in the style sheet.
const WALL = [0x5b, 0x62, 0x70];

/** The red, green and blue of a colour that is written as #rrggbb. */
function channelsOf(colour) {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

/** Gives each cell one pixel, from white at 0 to the picture's colour at the top of its scale. */
function draw(canvas, { columns, counts, runs, top, colour }) {
  canvas.width = columns;
  canvas.height = counts.length / columns;
  const image = new ImageData(canvas.width, canvas.height);
  const fullColour = channelsOf(colour);
  counts.forEach((count, cell) => {
    const strength = count ? count / runs / top : 0;
    const tint = fullColour.map((channel) => 255 + strength * (channel - 255));
    image.data.set([...(count === null ? WALL : tint), 255], 4 * cell);
  });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** Says which cell is under a pointer, and gives its value. */
function describe(event, { columns, counts, runs, is_share: isShare }) {
  const box = event.target.getBoundingClientRect();
  const indexAt = (share, length) => Math.max(0, Math.min(length - 1, Math.floor(share * length)));
  const row = indexAt((event.clientY - box.top) / box.height, counts.length / columns);
  const column = indexAt((event.clientX - box.left) / box.width, columns);
  const count = counts[row * columns + column];
  const format = { style: isShare ? "percent" : "decimal", maximumSignificantDigits: 3 };
  const value = count === null ? "wall" : (count / runs).toLocaleString("en", format);
  return `Row ${row + 1}, column ${column + 1}: ${value}`;
}

const pictures = JSON.parse(document.getElementById("pictures").textContent);
document.querySelectorAll("figure").forEach((figure, index) => {
  const canvas = figure.querySelector("canvas");
  const readout = figure.querySelector("output");
  draw(canvas, pictures[index]);
  canvas.onpointerdown = canvas.onpointermove = (event) => {
    readout.textContent = describe(event, pictures[index]);
  };
  canvas.onpointerleave = (event) => {
    // A finger leaves as soon as it is lifted, and its value must stay to be read.
    if (event.pointerType === "mouse") readout.textContent = "";
  };
});
