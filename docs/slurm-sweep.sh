#!/bin/bash
# Plays a sweep as a Slurm job array, and merges it once every task has succeeded.
#
#   bash slurm-sweep.sh CONFIG DIR [TASKS]
#
# TASKS is what `sbatch --array` takes: 1-16 unless given. To submit failed tasks again,
# name just those, as in `bash slurm-sweep.sh town.toml results/town 5,9`.
set -euo pipefail
export CONFIG=$1 DIR=$2
tasks=${3:-1-16}
cpus=${CPUS:-8}
mkdir -p "$DIR"

shards=$(sbatch --parsable --array="$tasks" --cpus-per-task="$cpus" --output="$DIR/slurm-%A_%a.log" <<'JOB'
#!/bin/bash
exec zombie-sweep run "$CONFIG" -o "$DIR" --shard slurm
JOB
)

sbatch --dependency="afterok:${shards%%;*}" --kill-on-invalid-dep=yes \
    --cpus-per-task="$cpus" --output="$DIR/slurm-merge-%j.log" <<'JOB'
#!/bin/bash
exec zombie-sweep merge "$DIR"
JOB
