//! One file for each thing that a user does.

pub mod verify;
