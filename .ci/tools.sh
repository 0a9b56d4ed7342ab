# shellcheck shell=bash
# Installs what CI needs beside Rust, and sets OLDEST_RUSTC to the oldest compiler that a judge has.

has() { command -v "$1" >/dev/null; }

apt_install() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -qq -y "$@"
}

is_oldest() { [[ $("$1" -V 2>/dev/null) == "rustc 1.63."* ]]; }

cargo clippy -V >/dev/null 2>&1 || rustup component add clippy
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
{ has shellcheck && has cc && has c++ && has python3 && has unshare && has ps && has git; } ||
    apt_install shellcheck g++ python3 util-linux procps git

OLDEST_RUSTC=${OLDEST_RUSTC:-$PWD/target/rust-1.63/bin/rustc}
if ! is_oldest "$OLDEST_RUSTC" && has micromamba; then
    OLDEST_RUSTC=$PWD/target/rust-1.63/bin/rustc
    micromamba create -q -y -p "$PWD/target/rust-1.63" -c conda-forge rust=1.63.0 || true
fi
if ! is_oldest "$OLDEST_RUSTC" && grep -qs bookworm /etc/os-release; then
    OLDEST_RUSTC=/usr/bin/rustc
    apt_install rustc
fi
if ! is_oldest "$OLDEST_RUSTC"; then
    rustup toolchain install 1.63.0 --profile minimal
    OLDEST_RUSTC=$(rustup which --toolchain 1.63.0 rustc)
fi
is_oldest "$OLDEST_RUSTC"
