# shellcheck shell=bash
# Profile-guided optimisation, for package.sh and build_wheel.sh. It needs `rustup component add llvm-tools`.

host=$(rustc --print host-tuple)
PATH=$(cd "$(rustc --print sysroot)" && pwd)/lib/rustlib/$host/bin:$PATH
command -v llvm-profdata >/dev/null || { echo "llvm-profdata is missing: rustup component add llvm-tools" >&2 && exit 1; }

# Rust needs a native path, which on Windows is that of `pwd -W`.
counts=$(pwd -W 2>/dev/null || pwd)/target/counts
SEPARATOR=$'\x1f'

# Builds with counters, and counts the branches that a workload takes. The profile names functions by
# hashes of cargo's settings, so it fits only a build by the same command.
# usage: make_profile WORKLOAD BUILD_COMMAND...
make_profile() {
    rm -rf "$counts"
    local flags=-Cprofile-generate=$counts
    # Zig cannot link the counters.
    [[ $host != *-linux-gnu ]] || flags+=$SEPARATOR-Clinker=cc
    with_flags "$flags" "${@:2}"
    OUTFLANK_CPU='' "$1"
    # A machine with AVX-512 can profile AVX2 too.
    ! grep -qs avx512 /proc/cpuinfo || OUTFLANK_CPU=avx2 "$1"
    # Without `--sparse`, the code that did not run would count as cold, and be optimised for size.
    # That includes the instruction sets that this machine lacks.
    llvm-profdata merge --sparse --output "$counts/merged.profdata" "$counts"/*.profraw
}

# usage: with_profile BUILD_COMMAND...
with_profile() {
    with_flags "-Cprofile-use=$counts/merged.profdata" "$@"
}

# Runs a command with more flags for Rust, in the form that allows a space in a path.
with_flags() {
    local flag all=
    for flag in ${RUSTFLAGS-}; do all+=$flag$SEPARATOR; done
    CARGO_ENCODED_RUSTFLAGS=$all$1 "${@:2}"
}
