#!/usr/bin/env bash
# Installs the assignment's languages. Ubuntu 22.04's defaults (GCC 11, Java 11 and Node 12) are too
# old for programs that students write today, so newer releases are asked for by name.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
languages="LANGUAGES"
node_release=v22.11.0

install() {
    apt-get install -y --no-install-recommends "$@"
}

# Installs the first of these packages that this system has.
install_first() {
    for package in "$@"; do
        if apt-cache show "$package" >/dev/null 2>&1; then
            install "$package"
            return
        fi
    done
    echo "this system has none of: $*" >&2
    return 1
}

# GCC 12 is the first that can make unset variables read as zero.
install_compiler() {
    install "$1"
    if (("$("$1" -dumpversion | cut -d. -f1)" < 12)); then
        install "$1-12"
        ln -sf "$(command -v "$1-12")" "/usr/local/bin/$1"
    fi
}

install_node() {
    local archive="node-$node_release-linux-x64.tar.gz" from="https://nodejs.org/dist/$node_release"
    install ca-certificates curl
    cd "$(mktemp -d)"
    curl -fsSL -O "$from/$archive" -O "$from/SHASUMS256.txt"
    sha256sum --check --ignore-missing SHASUMS256.txt
    tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
}

apt-get update
install libc6-dev
install_compiler gcc
for language in $languages; do
    case $language in
    C++) install_compiler g++ ;;
    Python) install python3 ;;
    Java) install_first openjdk-21-jdk-headless openjdk-17-jdk-headless ;;
    JavaScript) install_node ;;
    Rust) install rustc ;;
    esac
done
