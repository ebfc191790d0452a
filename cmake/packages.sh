# shellcheck shell=bash
# Sourced by the run scripts, from the top of the checkout: installs what is missing, and configures a build.

library_packages=(g++ make cmake libeigen3-dev libigraph-dev libcli11-dev nlohmann-json3-dev gnuplot-nox)
# shellcheck disable=SC2034 # For the scripts that source this one.
test_packages=(catch2 libboost-graph-dev git ninja-build)
jobs=$(getconf _NPROCESSORS_ONLN)

# Installs the library's Debian packages and those named, if any is missing.
install_packages() {
  local wanted=("${library_packages[@]}" "$@") missing=() package as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Going on, in the hope that it has its own versions of: ${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    # Any of Debian's builds of gnuplot will do, and they replace each other.
    if [[ $package == gnuplot-nox ]] && command -v gnuplot >/dev/null; then continue; fi
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, yet the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${missing[@]}" >/dev/null
}

# Makes a conda-forge environment, unless it is there. Usage: install_conda_packages PREFIX PACKAGE...
install_conda_packages() {
  local package complete=true
  for package in "${@:2}"; do
    compgen -G "$1/conda-meta/${package/=/-}*.json" >/dev/null || complete=false
  done
  if $complete; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "This needs ${*:2} from conda-forge. Install micromamba, and run it again." >&2
    exit 1
  fi
  echo "Installing ${*:2} in $1" >&2
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
}

# Usage: configure BUILD_DIR CMAKE_OPTION...
configure() {
  cmake -S . -B "$@" --log-level=WARNING >/dev/null
}

# Usage: build BUILD_DIR [TARGET...]
build() {
  cmake --build "$1" --parallel "$jobs" ${2:+--target} "${@:2}" >&2
}
