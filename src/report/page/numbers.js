// Numbers as text, rounded exactly as `wording.rs` rounds those of the sentences and the table.
/* exported decimal, grouped, percent, shareWithInterval */

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 6 }).format;

// One decimal, or as many as give a small number two significant digits.
const decimalsFor = (number) => (number === 0 || number >= 1 ? 1 : 1 - Math.floor(Math.log10(number)));

const rounded = (number, decimals) => (Math.round(number * 10 ** decimals) / 10 ** decimals).toFixed(decimals);

const decimal = (number) => (number < 0 ? `-${decimal(-number)}` : rounded(number, decimalsFor(number)));

function percent(share) {
  if (share === null) return "";
  if (share === 0 || share === 1) return `${100 * share}%`;
  const toNearestEnd = Math.round(1e12 * Math.min(share, 1 - share)) / 1e10;
  return `${rounded(100 * share, decimalsFor(toNearestEnd))}%`;
}

const shareWithInterval = ([share, low, high]) => `${percent(share)} (${percent(low)} to ${percent(high)})`;
