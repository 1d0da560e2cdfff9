# Sourced from the repository's root: puts uv on PATH and defines `install_locked`.
export PATH="$PWD/.tools/uv/bin:$PATH"
if ! command -v uv >/dev/null; then
  python3 -m venv .tools/uv
  .tools/uv/bin/pip install --quiet uv >&2
fi
unset VIRTUAL_ENV

# Installs the locked environment. Arguments go to `uv sync`.
install_locked() {
  uv sync --frozen --quiet --compile-bytecode "$@"
  # Where Python is told to write no bytecode, every start would otherwise compile all of truedoc anew.
  "${UV_PROJECT_ENVIRONMENT:-.venv}/bin/python" -m compileall -q src
}
