//! Tests of the binary and the public library. They are one program, which is quicker to build.

/// What each command prints and writes.
mod commands {
    mod bench;
    mod compare;
    mod effects;
    mod export;
    mod play;
    mod report;
    mod run;
    mod threshold;
    mod verify;
}

/// Results folders: guarded, interrupted and sharded.
mod folders {
    mod guard;
    mod interruptions;
    mod shards;
}

/// Configs, flags and tables, as people write and save them.
mod inputs {
    mod files;
    mod tables;
}

/// What earlier releases gave and stored, which every later one must keep.
mod promises {
    mod formats;
    mod library_0_1;
    mod pins;
}

mod sandbox;
