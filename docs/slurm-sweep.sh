#!/bin/bash
# Plays a sweep as a Slurm job array, and merges it once every task has succeeded.
#
#   bash slurm-sweep.sh CONFIG DIR [TASKS [SBATCH OPTIONS...]]
#
# TASKS is what `sbatch --array` takes: 1-16 unless given. To submit failed tasks again, name just
# those, as in 5,9. The options that follow go to both jobs. Most clusters want some, such as
# `--time=2:00:00 --account=mine --partition=short`.
set -euo pipefail
config=$1 dir=$2 tasks=${3:-1-16}
options=(--cpus-per-task="${CPUS:-8}" "${@:4}")
program=$(command -v zombie-sweep)
mkdir -p "$dir"

# A job script that holds its whole command, since some clusters pass no variable on to a job.
job() {
    printf '#!/bin/bash\nexec'
    printf ' %q' "$program" "$@"
    printf '\n'
}

shards=$(job run "$config" -o "$dir" --shard slurm |
    sbatch --parsable --array="$tasks" --output="$dir/slurm-%A_%a.log" "${options[@]}")
job merge "$dir" |
    sbatch --dependency="afterok:${shards%%;*}" --kill-on-invalid-dep=yes \
        --output="$dir/slurm-merge-%j.log" "${options[@]}"
