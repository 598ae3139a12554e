#!/usr/bin/env bash
# Lints the Python package, builds its wheel, and tests that as it is installed. The wheel has the
# dev profile, so that it shares the dependencies that `cargo test` has built.
set -euo pipefail
cd "$(dirname "$0")/.."

package=bindings/python
python3 -m venv target/python
PATH=$PWD/target/python/bin:$PATH
pip install --quiet --no-compile gymnasium==1.4.0 matplotlib==3.11.2 maturin==1.17.1 mypy==2.5.0 numpy==2.4.6 \
    pandas==3.1.2 pettingzoo==1.28.0 pytest==9.2.0 ruff==0.17.8

cargo fmt --check --package outflank-python
cargo clippy --locked --package outflank-python -- --deny warnings
ruff check $package
ruff format --check $package
mypy --config-file $package/pyproject.toml $package/{python,examples,benchmark.py}

# Both fail on a circle of imports: the first in Python, the second in Rust.
ruff analyze graph --quiet $package/python |
    python -c 'import graphlib, json, sys; graphlib.TopologicalSorter(json.load(sys.stdin)).prepare()'
(cd $package/src && grep --only-matching 'crate::\w\+' ./*.rs) | sed 's|^./||; s/.rs:crate::/ /' |
    tsort >/dev/null

rm -rf target/wheels
maturin build --locked --profile dev --manifest-path $package/Cargo.toml
pip install --quiet --force-reinstall --no-index target/wheels/*.whl
python -m mypy.stubtest outflank._core
# The threads of NumPy spin while they wait for each other, which is slow on busy cores.
OPENBLAS_NUM_THREADS=1 pytest --quiet $package/tests
