# Sourced by .ci/run. Installs the real site generators and installers that the tests compare truedoc with.
export SITE_TOOLS="$PWD/.tools/sites"
mkdir -p "$SITE_TOOLS/node"

if ! command -v jekyll >/dev/null; then
  (apt-get update -qq && apt-get install -y -qq --no-install-recommends jekyll) >"$SITE_TOOLS/apt.log" 2>&1 ||
    echo "could not install Jekyll; see $SITE_TOOLS/apt.log" >&2
fi

if [ ! -x "$SITE_TOOLS/conda/bin/hugo" ]; then
  micromamba create -q -y -p "$SITE_TOOLS/conda" -c conda-forge hugo mdbook mystmd 'nodejs>=24' quarto \
    >"$SITE_TOOLS/conda.log" 2>&1 || echo "could not install Hugo and Quarto; see $SITE_TOOLS/conda.log" >&2
fi

if ! cmp -s tests/generators/node/package.json "$SITE_TOOLS/node/installed.json"; then
  cp tests/generators/node/package.json "$SITE_TOOLS/node"
  (cd "$SITE_TOOLS/node" && PATH="$SITE_TOOLS/conda/bin:$PATH" npm install --no-audit --no-fund &&
    cp package.json installed.json) >"$SITE_TOOLS/npm.log" 2>&1 ||
    echo "could not install the generators from npm; see $SITE_TOOLS/npm.log" >&2
fi

# Its install scripts would download a browser, which its link checker doesn't need.
if ! cmp -s tests/generators/mintlify/package.json "$SITE_TOOLS/mintlify/installed.json"; then
  mkdir -p "$SITE_TOOLS/mintlify" && cp tests/generators/mintlify/package.json "$SITE_TOOLS/mintlify"
  (cd "$SITE_TOOLS/mintlify" && PATH="$SITE_TOOLS/conda/bin:$PATH" npm install --ignore-scripts --no-audit --no-fund &&
    cp package.json installed.json) >"$SITE_TOOLS/mintlify.log" 2>&1 ||
    echo "could not install Mintlify's link checker; see $SITE_TOOLS/mintlify.log" >&2
fi

# Their requirements would hold back truedoc's own, so they stay out of its lock.
# PDM admits hishel 2, but crashes with it.
if [ ! -x "$SITE_TOOLS/python/bin/poetry" ]; then
  (uv venv --quiet --clear "$SITE_TOOLS/python" && uv pip install --quiet --python "$SITE_TOOLS/python" pdm 'hishel<2' poetry) ||
    echo "could not install PDM and Poetry" >&2
fi
