// Numbers as text, rounded exactly as `wording.rs` rounds those of the sentences and the table.
/* exported decimal, grouped, percent, shareWithInterval, withInterval */

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 6 }).format;

// One decimal, or as many as give a small number two significant digits.
const decimalsFor = (number) => (number === 0 || number >= 1 ? 1 : 1 - Math.floor(Math.log10(number)));

const rounded = (number, decimals) => (Math.round(number * 10 ** decimals) / 10 ** decimals).toFixed(decimals);

function decimal(number) {
  if (number === null) return "";
  return number < 0 ? `-${decimal(-number)}` : rounded(number, decimalsFor(number));
}

function percent(share) {
  if (share === null) return "";
  if (share === 0 || share === 1) return `${100 * share}%`;
  const toNearestEnd = Math.round(1e12 * Math.min(share, 1 - share)) / 1e10;
  return `${rounded(100 * share, decimalsFor(toNearestEnd))}%`;
}

// The mean of a single run has no interval.
const withInterval = (format) => ([value, low, high]) => (low === null ? format(value) : `${format(value)} (${format(low)} to ${format(high)})`);

const shareWithInterval = withInterval(percent);
