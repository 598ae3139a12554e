#!/usr/bin/env bash
# A faulty engine: outflank, with its moves replaced by a fault. It speaks both protocols.
# usage: mock.sh OUTFLANK FAULT [SOUND_MOVES]
#
# In the working folder it lists its processes in `pids`, and marks its fault with `faulted`.
# Once that mark is there, it makes no more faults.
outflank=$1 fault=$2 sound_moves=${3:-3}
echo $$ >>pids

# Replaces or delays `$line`, which holds a move after `$prefix`.
commit_fault() {
    case $fault in
    crash) echo "out of cheese" >&2 && exit 3 ;;
    stall) exec sleep 600 ;;
    stall-with-child) sleep 600 & echo $! >>pids && wait ;;
    kill-runner) kill -KILL $PPID ;;
    suspend-runner) kill -STOP $PPID && sleep 2.5 && kill -CONT $PPID ;;
    slow) sleep 0.5 ;;
    flood) exec yes status thinking ;;
    flood-one-line) exec cat /dev/zero ;;
    flood-stderr) yes noise | head -n 50000 >&2 ;;
    error) line="? no idea" ;;
    say=*) line="$prefix ${fault#say=}" ;;
    garble) line="$prefix "$'\xff\x1b[2J];)' ;;
    esac
}

exec 3<&0
while IFS= read -r line; do
    [[ $fault == slow-score && $line == "= "[+-]* && ! -e faulted ]] && touch faulted && sleep 3
    if [[ $line == "= "[A-H][1-8] || $line == "=== "* ]] && [[ ! -e faulted ]] &&
        ((sound_moves-- == 0)); then
        prefix=${line%% *}
        touch faulted
        commit_fault
    fi
    printf '%s\n' "$line"
done < <(exec "$outflank" --depth 1 --no-book --hash 1 <&3)
