#!/bin/bash
#SBATCH --job-name=cardsharp-shard --signal=B:USR1@40 --output=logs/%A_%a.log
# One shard of a search, which resumes from its checkpoint whenever it is run again.
#
# The arguments are: what is added to the task's number, the number of shards, the number of words that
# say how to print a result, those words, and the command.
shopt -s extglob
shard=$(($1 + SLURM_ARRAY_TASK_ID))
own=(--shard "$shard/$2" --checkpoint "shard-$shard.ckpt")
presentation=("${@:4:$3}")
shift $((3 + $3))
[[ " $* " == *" --threads="* ]] || set -- "$@" --threads "${SLURM_CPUS_ON_NODE:-1}"

# Slurm's warning of the time limit reaches only this shell. TERM comes when it ends or requeues the task.
search='' signalled='' out_of_time=''
stop() {
    signalled=yes
    [[ -z $search ]] || kill -TERM "$search" 2>/dev/null
}
trap 'out_of_time=yes; stop' USR1 USR2
trap stop TERM

# A warning that is sent to the whole job would end the search before it had saved.
(trap '' USR1 USR2 && exec "$@" "${own[@]}") &
search=$!
[[ -z $signalled ]] || stop

# A trap ends a wait early, and the search must be left to save its work.
while true; do
    signalled=''
    wait "$search"
    status=$?
    [[ $signalled ]] || break
done
search=''

case $status in
0)
    # One sequence of the maximum length is the whole result, so the run's other jobs are not needed.
    if [[ " $* " == *" --max-length="* && $("$@" "${own[@]}" --json) == *'"unproved":"max-length"'* ]]; then
        "$@" "${own[@]}" "${presentation[@]}" >".result-$shard.draft" || exit
        mv ".result-$shard.draft" result.txt || exit
        unset "${!SQUEUE_@}" "${!SCANCEL_@}"
        squeue --me --all --noheader --format='%F %o' | while read -r job script; do
            [[ $script == "${1%/*}"/@(shard*|merge).sh?( *) ]] && echo "$job"
        done | sort --unique | xargs --no-run-if-empty scancel
    fi
    ;;
126 | 127 | 132)
    echo "error: $(hostname) ($(uname -m)) cannot run the binary that was built where the search was" \
        "submitted. Build it for these nodes: on one of them, and without target-cpu in RUSTFLAGS." >&2
    ;;
143)
    if [[ $out_of_time ]] && ! scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; then
        echo "error: the work is saved, but Slurm would not requeue it. Submit the search again." >&2
    fi
    ;;
esac
exit "$status"
