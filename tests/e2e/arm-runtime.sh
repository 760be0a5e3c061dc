#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Usage: arm-runtime.sh CLANG FOLDER
# Makes FOLDER a resource folder of Clang's that has the profile runtime for aarch64. Debian has
# that only in its arm64 package, which is fetched without making arm64 known to the system.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/pktpgo/$1-arm64
if [[ ! -d $cache/unpacked ]]; then
    mkdir -p "$cache/lists/partial"
    cd "$cache"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$cache"
        -o Dir::State::Lists="$cache/lists" -o Dir::State::Status=/dev/null)
    if ! { "${apt[@]}" update && "${apt[@]}" download "libclang-rt-${1#clang-}-dev"; } 2>apt.log; then
        echo "Debian's arm64 package of Clang's runtime cannot be fetched: $(tail -n 1 apt.log)"
        exit 77
    fi
    dpkg -x ./*.deb unpacking
    mv unpacking unpacked
fi
mkdir -p "$2/lib/linux"
ln -s "$("$1" -print-resource-dir)/include" "$2/include"
find "$cache/unpacked" -name libclang_rt.profile-aarch64.a -exec cp {} "$2/lib/linux" \;
