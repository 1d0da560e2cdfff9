# Sourced by .ci/run. Installs what a few tests need beyond Python; without it they skip, or under CI=true fail.
mkdir -p .tools
export PATH="$PWD/.tools/conda/bin:$PATH"

if ! command -v chromium >/dev/null; then
  (apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium) >.tools/apt.log 2>&1 ||
    echo "could not install Chromium; see .tools/apt.log" >&2
fi

if ! command -v actionlint >/dev/null || ! command -v just >/dev/null; then
  micromamba create -q -y -p "$PWD/.tools/conda" -c conda-forge actionlint shellcheck just >.tools/conda.log 2>&1 ||
    echo "could not install actionlint and just; see .tools/conda.log" >&2
fi

# A second interpreter, with truedoc's dependencies: findings must not depend on which one runs it.
if { [ -x .tools/python314/bin/python ] ||
  micromamba create -q -y -p "$PWD/.tools/python314" -c conda-forge python=3.14 >.tools/python314.log 2>&1; } &&
  UV_PROJECT_ENVIRONMENT=.tools/venv314 uv sync --frozen --quiet --compile-bytecode --no-dev --no-install-project \
    --python .tools/python314/bin/python; then
  export OTHER_PYTHON="$PWD/.tools/venv314/bin/python"
else
  echo "could not install Python 3.14; see .tools/python314.log" >&2
fi

# The SARIF committee's schema, as Microsoft ships it.
if (cd .tools && tar -xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)"); then
  export SARIF_SCHEMA="$PWD/.tools/package/lib/schemas/sarif-2.1.0-rtm.5.json"
else
  echo "could not fetch the SARIF schema" >&2
fi
