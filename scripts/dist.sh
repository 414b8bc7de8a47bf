#!/usr/bin/env bash
# Usage: dist.sh BINARY FOLDER PLATFORM, in the repository's root.
# Writes the binary, the modules, their archives and the checksums. Other files in FOLDER stay, such as the pins.
set -euo pipefail
binary=$1 folder=$2 platform=$3
version=$("$binary" --version | cut -d' ' -f2)

mkdir -p "$folder"
stage=$(mktemp -d "$folder/.unfinished.XXXXXX")
trap 'rm -rf "$stage"' EXIT

"$binary" export "$stage/policies" >/dev/null
rm "$stage/policies/policies.yml"
cp "$binary" "$stage/batchwarden"
cp -R CHANGELOG.md LICENSE README.md chart examples "$stage/"
(
  cd "$stage"
  tar -czf "batchwarden-$version-$platform.tar.gz" batchwarden CHANGELOG.md LICENSE README.md chart examples
  tar -czf "batchwarden-policies-$version.tar.gz" policies LICENSE
  shasum -a 256 batchwarden batchwarden-*.tar.gz policies/*.wasm >SHA256SUMS
)

rm -f "$folder"/batchwarden-*.tar.gz "$folder"/policies/*.wasm
mkdir -p "$folder/policies"
mv "$stage"/policies/*.wasm "$folder/policies/"
mv "$stage"/batchwarden "$stage"/batchwarden-*.tar.gz "$stage/SHA256SUMS" "$folder/"
