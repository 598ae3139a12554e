#!/usr/bin/env bash
# Builds target/dist/NAME.tar.gz, or NAME.zip on Windows: the program with its manual and completions,
# and the C library. Both are optimised by a profile.
# usage: scripts/package.sh NAME
#
# On Linux it needs Python, to install cargo-zigbuild, which links against an older glibc.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/profile_guided.sh
source scripts/profile_guided.sh

# That of CentOS 7, and the oldest that Rust supports.
GLIBC=2.17

name=${1:?usage: scripts/package.sh NAME}
folder=target/dist/$name
built=target/$host/release
build=(cargo build --target "$host")
case $host in
*-linux-gnu)
    python3 -m venv target/zig
    target/zig/bin/pip install --quiet cargo-zigbuild==0.24.1 ziglang==0.17.1
    PATH=$PWD/target/zig/bin:$PATH
    build=(cargo zigbuild --target "$host.$GLIBC")
    program=outflank libraries=(liboutflank_c.{so,a})
    ;;
*-apple-darwin) program=outflank libraries=(liboutflank_c.{dylib,a}) ;;
*-windows-msvc) program=outflank.exe libraries=(outflank_c.{dll,dll.lib,lib}) ;;
*) echo "there is no archive for $host" >&2 && exit 1 ;;
esac

rm -rf "$folder"
mkdir -p "$folder"/{bindings/wasm,completions,lib/pkgconfig}
workload() {
    "$built/$program" bench --depth 22 >/dev/null
    "$built/$program" bench --depth 18 --threads 2 >/dev/null
}
build+=(--locked --release --color never --package outflank --package outflank-c)
make_profile workload "${build[@]}"
RUSTFLAGS="${RUSTFLAGS-} --print=native-static-libs" with_profile "${build[@]}" 2>&1 | tee target/package.log

cp -R "$built/$program" README.md CHANGELOG.md protocol.md docs LICENSE-* bindings/c/{include,examples} "$folder"
cp bindings/wasm/README.md "$folder/bindings/wasm"
cp "${libraries[@]/#/$built/}" "$folder/lib"
"$folder/$program" man >"$folder/outflank.1"
for script in bash:outflank.bash zsh:_outflank fish:outflank.fish powershell:_outflank.ps1; do
    "$folder/$program" completions "${script%:*}" >"$folder/completions/${script#*:}"
done

version=$("$folder/$program" --version | awk 'NR == 1 { print $2 }')
system_libraries=$(sed -n 's/^note: native-static-libs: //p' target/package.log)
sed "s/@VERSION@/$version/; s|@SYSTEM_LIBRARIES@|${system_libraries:?}|" bindings/c/outflank.pc.in \
    >"$folder/lib/pkgconfig/outflank.pc"

if [[ $host == *-linux-gnu ]]; then
    needed=$(objdump --dynamic-syms "$folder"/{outflank,lib/*.so} | grep -oP 'GLIBC_\K[\d.]+' | sort -V | tail -n 1)
    echo "it needs glibc $needed, and may need $GLIBC"
    printf '%s\n' "$needed" $GLIBC | sort --version-sort --check=quiet
fi

cd target/dist
if [[ $program == *.exe ]]; then 7z a "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$name"; fi
