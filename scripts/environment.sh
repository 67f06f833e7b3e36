# Sourced by the other scripts. `use_environment TARGET` makes .venv, installs TARGET into it if
# pyproject.toml has changed since, and puts it on the PATH.

find_python() {
  for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
  done
  echo "Cenote needs Python 3.11 or later, and none is on the PATH." >&2
  exit 1
}

use_environment() {
  local venv=$root/.venv
  local installed=$venv/installed-${1//[^a-z]/}.toml
  if ! cmp -s "$root/pyproject.toml" "$installed"; then
    find_python
    echo "Installing Cenote and its Python packages into $venv"
    "$python" -m venv "$venv"
  fi
  export PATH=$venv/bin:$venv/Scripts:$PATH
  if ! cmp -s "$root/pyproject.toml" "$installed"; then
    (cd "$root" && python -m pip install --quiet --disable-pip-version-check --editable "$1")
    cp "$root/pyproject.toml" "$installed"
  fi
}
