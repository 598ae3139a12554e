# shellcheck shell=bash
# Profile-guided optimisation, for package.sh and build_wheel.sh. It needs `rustup component add llvm-tools`.

host=$(rustc --print host-tuple)
PATH=$(cd "$(rustc --print sysroot)" && pwd)/lib/rustlib/$host/bin:$PATH
command -v llvm-profdata >/dev/null || { echo "llvm-profdata is missing: rustup component add llvm-tools" >&2 && exit 1; }

# Runs a build command twice: to count the branches that a workload takes, and then to optimise for them.
# usage: build_guided WORKLOAD COMMAND...
build_guided() {
    local workload=$1 counts
    shift
    # Rust needs a native path, which on Windows is that of `pwd -W`.
    counts=$(pwd -W 2>/dev/null || pwd)/target/counts
    rm -rf "$counts"
    RUSTFLAGS="${RUSTFLAGS-} -Cprofile-generate=$counts" "$@"
    OUTFLANK_CPU='' "$workload"
    [[ $host != x86_64-* ]] || OUTFLANK_CPU=avx2 "$workload"
    # Without `--sparse`, the code that did not run would count as cold, and be optimised for size.
    # That includes the instruction sets that this machine lacks.
    llvm-profdata merge --sparse --output "$counts/merged.profdata" "$counts"/*.profraw
    RUSTFLAGS="${RUSTFLAGS-} -Cprofile-use=$counts/merged.profdata" "$@"
}
