#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. The system's python3 stays as it is,
# since Gradescope's own harness needs it. Hangmind gets a newer Python of its own from uv.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
home=${HANGMIND_PREFIX:-/opt/hangmind}
export DEBIAN_FRONTEND=noninteractive

if ! python3 -m pip --version >/dev/null 2>&1; then
  apt-get update
  apt-get install -y python3-pip
fi
if [ -e "$source/needs-java" ] && ! command -v javac >/dev/null; then
  apt-get update
  apt-get install -y openjdk-21-jdk-headless || apt-get install -y default-jdk-headless
fi

python3 -m pip install --upgrade --target "$home/uv" uv
export UV_PYTHON_INSTALL_DIR=$home/python UV_NO_CACHE=1
"$home/uv/bin/uv" venv --clear --python '>=3.11,<3.14' "$home/venv"
"$home/uv/bin/uv" pip install --python "$home/venv/bin/python" "$source"/hangmind-*.whl
"$home/venv/bin/python" -m hangmind check --help >/dev/null
