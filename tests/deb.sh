#!/usr/bin/env bash
# tests/deb.sh PACKAGE: installs it in a bare Debian root and uses it, first without what it
# recommends and then with one of those. Run it through ./dev deb --test.
set -euo pipefail

if [[ $1 != --inside ]]; then
    # shellcheck source=/dev/null
    release=$(. /etc/os-release && echo "$VERSION_CODENAME")
    # shellcheck disable=SC2016 # mmdebstrap gives the root as $1.
    exec mmdebstrap --quiet --variant=apt --format=null \
        --customize-hook="upload '$1' /tmp/tsr.deb" --customize-hook="upload '$0' /tmp/test.sh" \
        --customize-hook='chroot "$1" bash /tmp/test.sh --inside' "$release" /dev/null
fi

# gives OUTPUT CODE: tsr's output, or its error, contains that.
gives() {
    local output
    output=$(tsr -e "$2" 2>&1) || true
    [[ $output == *"$1"* ]] || { echo "FAIL $2: $output" && exit 1; }
}

cd /tmp
apt-get install -qq --no-install-recommends ./tsr.deb >/dev/null
gives '[3, 4]' 'a = arange(5); a[a > 2]'
gives '[0.5, 0.25]' 'linalg.solve(eye(2) @ diag([2, 4]), [1, 1])'
gives '2.0' 'real(fft.fft(float32([1, 1]))[0] + fft.fft([0, 0])[0])'
gives '[1, 2]' 'save("a.npz", {"x": [1, 2]}); load("a.npz").x'
gives 'install the package libpng' 'save("a.png", uint8([[1]]))'
[[ $(dpkg-query -W -f '${Recommends}' tsr) == *libpng* ]]
apt-get install -qq "$(dpkg-query -W -f '${Recommends}' tsr | grep -o 'libpng[^,]*')" >/dev/null
gives 'uint8([[7]])' 'save("a.png", uint8([[7]])); load("a.png")'
ldconfig -p | grep libtsr.so.0 >/dev/null
tsr /usr/share/doc/tsr/examples/kmeans.tsr >/dev/null
dpkg --purge tsr >/dev/null
[[ ! -e /usr/bin/tsr ]]
echo "deb: installed, ran and removed in a bare Debian root"
