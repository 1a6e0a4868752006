#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Its own harness needs the system Python
# untouched, so everything goes into an environment of ours.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
venv=$(dirname "$source")/venv
umask 022

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "raterlib needs Python 3.10 or newer, but this base image has $(python3 --version)." >&2
    echo "In the autograder's settings, choose Ubuntu 22.04 or newer and upload the zip again." >&2
    exit 1
fi

if ! python3 -m venv "$venv"; then
    apt-get update
    apt-get install -y python3-venv libseccomp2
    python3 -m venv --clear "$venv"
fi

# The newest versions up to the issuing machine's: the same ones, where this Python has them.
install() { "$venv/bin/python" -m pip install --prefer-binary -r "$source/dependencies.txt" "$@"; }
install -c "$source/issued-versions.txt" || install

# The product is linked and not copied, so that only root can read it.
packages=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
echo "$source/product" > "$packages/raterlib.pth"
chmod go-rwx "$source"
"$venv/bin/python" -m compileall -q "$source/product"
"$venv/bin/python" -I -c 'import autograder.gradescope.run, matplotlib.pyplot, statsmodels.api'
