//! Configs, flags and tables of points, read as people really save and type them.
