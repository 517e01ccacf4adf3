//! Where a curve passes a level.
