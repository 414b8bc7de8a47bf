#!/usr/bin/env bash
# Usage: REGISTRY=HOST/PREFIX [COSIGN_KEY=FILE] [PUSH_FLAGS=...] [COSIGN_FLAGS=...] publish.sh BINARY VALUES_FILE
# Pushes the modules, writes the chart values that pin them, and signs each digest if there is a key.
# No -u: before bash 4.4 it takes an empty array for an unset one.
set -eo pipefail
binary=$1 values=$2
: "${REGISTRY:?name the registry and prefix, as in: make publish REGISTRY=registry.example/team/batchwarden}"
read -ra push_flags <<<"${PUSH_FLAGS:-}"
read -ra cosign_flags <<<"${COSIGN_FLAGS:-}"

mkdir -p "$(dirname "$values")"
"$binary" push "$REGISTRY" --values-file "$values" "${push_flags[@]}"
echo "Chart values pinned by digest: $values"

if [[ -z ${COSIGN_KEY:-} ]]; then
  echo "Not signed: COSIGN_KEY is not set."
  exit
fi
# Kubewarden reads only cosign's older format. A key needs no transparency log, so nothing leaves the registry.
awk '$1 == "registry:" { registry = $2 } /^  [^ ]/ { id = $1; sub(":", "", id) } $1 == "digest:" { print registry "/" id "@" $2 }' "$values" |
  tr -d '"' |
  xargs cosign sign --yes --key "$COSIGN_KEY" --new-bundle-format=false --use-signing-config=false --tlog-upload=false "${cosign_flags[@]}"
