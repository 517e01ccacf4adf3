//! `heat`.
