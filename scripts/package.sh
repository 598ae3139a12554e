#!/usr/bin/env bash
# Builds target/dist/NAME.tar.gz, or NAME.zip on Windows: the program with its manual and completions.
# usage: scripts/package.sh NAME
set -euo pipefail
cd "$(dirname "$0")/.."

name=${1:?usage: scripts/package.sh NAME}
folder=target/dist/$name
program=target/release/outflank
[[ ${OS-} != Windows_NT ]] || program+=.exe

cargo build --locked --release
mkdir -p "$folder/completions"
cp -R "$program" README.md CHANGELOG.md protocol.md docs LICENSE-* "$folder"
"$program" man >"$folder/outflank.1"
for script in bash:outflank.bash zsh:_outflank fish:outflank.fish powershell:_outflank.ps1; do
    "$program" completions "${script%:*}" >"$folder/completions/${script#*:}"
done

cd target/dist
if [[ $program == *.exe ]]; then 7z a "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$name"; fi
