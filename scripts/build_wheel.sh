#!/usr/bin/env bash
# Builds the Python package into target/dist/wheel, optimised by a profile. It needs Python 3.10 or later.
# usage: scripts/build_wheel.sh
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/profile_guided.sh
source scripts/profile_guided.sh

wheels=target/dist/wheel
python3 -m venv target/wheel
PATH=$PWD/target/wheel/bin:$PWD/target/wheel/Scripts:$PATH
pip install --quiet maturin==1.17.1
build=(maturin build --locked --manifest-path bindings/python/Cargo.toml --target "$host" --out "$wheels")
if [[ $host == *-linux-gnu ]]; then
    # Zig links against an older glibc than this machine's.
    pip install --quiet ziglang==0.17.1
    build+=(--zig --compatibility manylinux_2_28)
fi

workload() {
    pip install --quiet --force-reinstall --no-index $wheels/*.whl
    python - <<END
import outflank

engine = outflank.Engine(threads=1)
for seed in range(6):
    game = outflank.Game.xot(seed)
    while game.position.empties > 20 and not game.is_over():
        game.play(engine.analyze(game, depth=16).move)
    engine.solve(game)
END
}
rm -rf $wheels
make_profile workload "${build[@]}" --auditwheel skip
rm -r $wheels
with_profile "${build[@]}"
