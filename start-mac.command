#!/bin/sh
# Starts Tenfoot on macOS or Linux, with no need of Python or make. Arguments go to the `tenfoot` command.
# The first start downloads what it needs, and later ones need no internet.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
python="$here/.uv/venv/bin/python"
uv=$(command -v uv || echo "$here/.uv/uv")

fail() {
    echo "Tenfoot could not be set up. The first start needs the internet, so check that and start it again." >&2
    exit 1
}

if [ ! -x "$uv" ]; then
    echo "Fetching uv, which fetches Python. This happens only once." >&2
    installer=$(curl --fail --silent --show-error --location https://astral.sh/uv/0.14.0/install.sh) || fail
    UV_UNMANAGED_INSTALL="$here/.uv" sh -c "$installer" || fail
fi

if [ ! -x "$python" ]; then
    echo "Setting Tenfoot up. This takes a minute, and happens only once." >&2
    "$uv" venv --quiet --clear --python "${UV_PYTHON:-3.13}" "$here/.uv/venv" || fail
fi

install() {
    "$uv" pip install --quiet --directory "$here" --python "$python" --constraints constraints.txt "$@" || fail
}

# Libraries that are already right need no internet. Tenfoot itself would, so it is installed only if it is not found.
install --requirements pyproject.toml
"$python" -I -c "import tenfoot" 2>/dev/null || install --editable .
exec "$python" -m tenfoot "$@"
