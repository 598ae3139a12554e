# shellcheck shell=bash
# How .ci/run runs a step, and reports them all.

logs=$(mktemp -d)

# Runs a command, and then shows its output and its time. A failure ends the lane.
step() {
    local log status TIMEFORMAT=$'\n%0U %0S' begun=$SECONDS
    log=$(mktemp -p "$logs")
    # `set -e` would not hold in a function whose status is tested, so the status comes from `wait`.
    (time "$@" </dev/null) &>"$log" &
    wait $! && status=ok || status=FAILED
    tail -n 1 "$log" | awk -v begun="$begun" -v wall=$((SECONDS - begun)) -v status=$status -v name="$*" \
        '{ printf "%6d %7d %10d  %-6s  %s\n", begun, wall, $1 + $2, status, name }' >>"$logs/times"
    { echo "=== $*: $status" && head -n -1 "$log"; } >"$log.shown"
    flock "$logs" cat "$log.shown"
    [[ $status == ok ]]
}

lower_priority() {
    renice --priority "$1" --pid "$BASHPID" >/dev/null
}

report_times() {
    wait
    echo " start seconds  processor"
    sort --numeric-sort "$logs/times"
    echo "$SECONDS seconds in all"
    rm -r "$logs"
}
trap report_times EXIT
