//! Tests of the binary and the public library. They are one program, which is quicker to build.

/// What each command prints and writes.
mod commands {
    mod assumptions;
    mod bench;
    mod by_row;
    mod compare;
    mod crossings;
    mod effects;
    mod export;
    mod findings;
    mod fit;
    mod heat;
    mod maps;
    mod play;
    mod report;
    mod run;
    mod scenarios;
    mod show;
    mod threshold;
    mod verify;
}

/// Results folders: guarded, interrupted, come back to, sharded, and touched by other tools.
mod folders {
    mod advice;
    mod guard;
    mod histories;
    mod interruptions;
    mod returning;
    mod shards;
    mod touched;
}

/// Configs, flags and tables, as people write and save them.
mod inputs {
    mod files;
    mod map_files;
    mod tables;
}

/// What earlier releases gave and stored, which every later one must keep.
mod promises {
    mod formats;
    mod library_0_1;
    mod library_0_2;
    mod pins;
}

mod library;
mod sandbox;
