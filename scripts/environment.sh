# Sourced from the repository's root: puts uv on PATH and installs the locked environment.
export PATH="$PWD/.tools/uv/bin:$PATH"
if ! command -v uv >/dev/null; then
  python3 -m venv .tools/uv
  .tools/uv/bin/pip install --quiet uv
fi
unset VIRTUAL_ENV
uv sync --frozen --quiet --compile-bytecode
# Where Python is told to write no bytecode, every start would otherwise compile all of truedoc anew.
.venv/bin/python -m compileall -q src
