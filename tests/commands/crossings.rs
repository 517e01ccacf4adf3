//! `crossings`.
