# shellcheck shell=bash
# Gets what ./dev's commands depend on: Debian packages, and Python with tsr's peers.

declare -A packages_for=(
    [build]="gcc libc6-dev make autoconf automake pkg-config lemon libreadline-dev libsleef-dev
             libopenblas-dev liblapacke-dev libfftw3-dev libzip-dev librandom123-dev
             libutf8proc-dev libstb-dev librsvg2-2 fonts-dejavu-core
             libsnappy-dev libzstd-dev liblz4-dev libdeflate-dev libbrotli-dev
             libarchive-dev libsndfile1-dev libpng-dev libjpeg-dev libhdf5-dev libnetcdf-dev
             libzmq3-dev libsodium-dev libmatio-dev libpcre2-dev libgsl-dev"
    [test]="liblua5.4-dev acl attr netcdf-bin"
    [lint]="liblua5.4-dev clang-format clang-tidy libomp-dev lua-check shellcheck libpython3-dev
            eslint node-typescript libjs-codemirror"
    [bench]="lua5.4 time"
    [fuzz]="clang libclang-rt-dev libomp-dev"
    [jupyter]="python3-jupyter-kernel-test python3-nbclient"
    [python]="python3-dev python3-pip python3-setuptools python3-wheel"
    [mpi]="openmpi-bin"
    [deb]="dpkg-dev"
    [bare-root]="mmdebstrap"
    [editors]="vim nodejs"
    [playground]="emscripten libeigen3-dev libjs-codemirror"
    [browser]="chromium-headless-shell"
    [npm]="npm"
    [coverage]="gcovr"
)

# Those whose results or findings the checks depend on are held to one release.
python_packages=(python=3.13 numpy=2.5 pandas=3.0 polars numba numexpr awkward safetensors ml_dtypes
    scipy=1.18 pyarrow matplotlib-base pillow h5py gguf mypy=1.20 ruff=0.16)

# Only the benchmark needs these, and they would slow every other install.
heavy_python_packages=(python 'numpy>=2' pytorch-cpu jax)

fail() {
    echo "dev: $*" >&2
    exit 1
}

# need GROUP...: installs the missing Debian packages of those groups. On other systems,
# configure names what it lacks.
need() {
    command -v apt-get >/dev/null || return 0
    local group package installed missing=() sudo=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
    for group; do
        for package in ${packages_for[$group]}; do
            [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
        done
    done
    ((${#missing[@]})) || return 0
    echo "dev: installing Debian packages: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    { "${sudo[@]}" apt-get update -qq &&
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}"; } >&2 ||
        fail "could not install them; as root, run: apt-get install ${missing[*]}"
}

# need_environment VARIABLE FOLDER PACKAGE...: sets the variable to a Python that has the packages,
# unless the user has set it already.
need_environment() {
    local variable=$1 prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tsr/$2
    shift 2
    [[ -z ${!variable:-} ]] || return 0
    export "$variable=$prefix/bin/python"
    [[ $(cat "$prefix/packages" 2>/dev/null) != "$*" ]] || return 0
    command -v micromamba >/dev/null ||
        fail "install micromamba, or set $variable to a Python that has: ${*:2}"
    echo "dev: installing from conda-forge into $prefix: $*" >&2
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" -c conda-forge "$@" >&2
    echo "$*" >"$prefix/packages"
}

need_python() {
    need_environment TSR_PYTHON python "${python_packages[@]}"
}

need_heavy_python() {
    need_environment TSR_HEAVY_PYTHON heavy-python "${heavy_python_packages[@]}"
}

# need_modules FOLDER PACKAGE@VERSION...: has Node.js find those packages.
need_modules() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tsr/$1
    shift
    export NODE_PATH=$prefix/node_modules
    [[ $(cat "$prefix/packages" 2>/dev/null) != "$*" ]] || return 0
    command -v npm >/dev/null || need npm
    echo "dev: installing with npm into $prefix: $*" >&2
    npm install --silent --no-package-lock --ignore-scripts --prefix "$prefix" "$@" >&2
    echo "$*" >"$prefix/packages"
}

# VS Code's tokenizer, for the TextMate grammar.
need_textmate() {
    need_modules textmate vscode-textmate@9.4.1 vscode-oniguruma@2.0.1
}

need_browser() {
    [[ -n ${TSR_CHROMIUM:-} ]] || need browser
    need_modules browser playwright-core@1.55.1
}
