//! The search on curves whose thresholds are known.
