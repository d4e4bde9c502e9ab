# shellcheck shell=bash disable=SC2034
# What the scripts share: finding and installing packages, and configuring a build.
# Everything here leaves stdin and stdout alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# By their Debian names.
build_packages=(gcc libc6-dev cmake make libcjson-dev)
optional_packages=(zlib1g-dev libcadical-dev g++)

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 2
}

has() {
    command -v "$1" >/dev/null
}

has_header() {
    "${CC:-cc}" -E -x c - <<<"#include <$1>" &>/dev/null
}

# Looks for what a package gives, so that it counts however it was installed.
is_provided() {
    case $1 in
    gcc) has "${CC:-cc}" ;;
    g++) has c++ ;;
    libc6-dev) has_header stdio.h ;;
    libcjson-dev) has_header cjson/cJSON.h ;;
    zlib1g-dev) has_header zlib.h ;;
    libcadical-dev) has_header ccadical.h ;;
    libclang-rt-dev) has clang && compgen -G "$(clang --print-runtime-dir)/*fuzzer*" >/dev/null ;;
    graphviz) has dot ;;
    slurm-client) has sbatch ;;
    iproute2) has ip ;;
    ninja-build) has ninja ;;
    dpkg-dev) has dpkg-shlibdeps ;;
    qemu-user) has qemu-aarch64 ;;
    gcc-aarch64-linux-gnu) has aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) CC=aarch64-linux-gnu-gcc has_header stdio.h ;;
    *:*) [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
    *) has "$1" ;;
    esac
}

# Sets `missing` to those of the named packages that are not provided.
find_missing() {
    local package
    missing=()
    for package; do
        is_provided "$package" || missing+=("$package")
    done
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif has sudo; then
        say "using sudo for: $*"
        sudo "$@"
    else
        say "this needs root, and there is no sudo: $*"
        return 1
    fi
} </dev/null >/dev/null

# Installs what is missing of the named packages. False if some still are.
try_install() {
    find_missing "$@"
    ((${#missing[@]})) || return 0
    has apt-get || return 1
    say "installing ${missing[*]}"
    # One unreachable source fails the update, though the others may be enough.
    as_root apt-get -qq update || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}"
    find_missing "$@"
    ((${#missing[@]} == 0))
}

require() {
    try_install "$@" || die "please install what Debian calls: ${missing[*]}"
}

# Runs a command, and shows what it said only if it fails.
quietly() {
    local said
    said=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$said" >&2
    die "failed: $*"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && has ninja; then
        generator=(-G Ninja)
    fi
    quietly cmake -S "$root" -B "$folder" "${generator[@]}" "$@"
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    quietly cmake --build "$folder" --parallel "$jobs" --target "${@:-all}"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    (cd "$1" && ctest --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}")
}
