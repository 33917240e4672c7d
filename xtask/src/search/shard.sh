#!/bin/bash
# One shard of a search. The first argument is added to the task's number, the second is the number of
# shards, and the rest are the command, which resumes from its checkpoint whenever it is run again.
shard=$(($1 + SLURM_ARRAY_TASK_ID))
shards=$2
shift 2
[[ " $* " == *" --threads "* ]] || set -- "$@" --threads "${SLURM_CPUS_ON_NODE:-1}"

# Slurm sends USR1 shortly before the time limit, and TERM when it ends or requeues the task.
out_of_time=
trap 'out_of_time=yes; kill -TERM "$search"' USR1
trap 'kill -TERM "$search"' TERM
"$@" --shard "$shard/$shards" --checkpoint "shard-$shard.ckpt" &
search=$!

# A trap ends a wait early, and the search must be left to save its work.
wait "$search"
status=$?
while kill -0 "$search" 2>/dev/null; do
    wait "$search"
    status=$?
done
if [[ $out_of_time && $status != 0 ]]; then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
