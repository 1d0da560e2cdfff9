name: truedoc
description: Check the docs against the code, annotate the findings and write a job summary.
branding:
  icon: book-open
  color: green

inputs:
  args:
    description: Further arguments for `truedoc check`, separated by blanks or line breaks. Quotes have no meaning.
    default: ""
  since:
    description: >-
      The revision to compare with. `auto` is the base of a pull request or merge group, and no revision on other
      events. Empty reports every finding.
    default: auto
  working-directory:
    description: The folder to check.
    default: .
  summary:
    description: Whether to write the findings to the job summary.
    default: "true"
  python-version:
    description: The Python that runs truedoc, 3.11 or later. It may be older than the project's own.
    default: "3.13"

outputs:
  exit-code:
    description: 0 for no findings, 1 for findings, 2 for wrong usage or settings, 101 for an internal error.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    # -I keeps the checked repository off the import path, or a file such as venv.py in it would run.
    - id: install
      name: Install truedoc
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        environment=$(mktemp -d "$RUNNER_TEMP/truedoc.XXXXXX")
        "$PYTHON" -I -m venv "$environment"
        programs="$environment/bin"
        [ -d "$programs" ] || programs="$environment/Scripts"
        "$programs/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "truedoc=$programs/truedoc" >> "$GITHUB_OUTPUT"

    # Inputs reach the script only as variables, so that none of their text is ever run.
    - id: check
      name: Check the docs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TRUEDOC: ${{ steps.install.outputs.truedoc }}
        ARGS: ${{ inputs.args }}
        SINCE: ${{ inputs.since }}
        SUMMARY: ${{ inputs.summary }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: |
        read -r -d '' -a arguments <<< "$ARGS" || true
        [ "$SINCE" != auto ] || SINCE=$BASE
        if [ -n "$SINCE" ]; then
          arguments+=("--since=$SINCE")
          if [ "$(git rev-parse --is-shallow-repository 2> /dev/null)" = true ]; then
            git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)" ${BASE:+"$BASE"} ||
              echo "::warning::truedoc could not fetch the history. Give actions/checkout 'fetch-depth: 0'."
          fi
        fi
        code=0
        "$TRUEDOC" check "${arguments[@]}" --output-format github || code=$?
        if [ "$SUMMARY" = true ] && [ "$code" != 2 ]; then
          "$TRUEDOC" check "${arguments[@]}" --output-format markdown >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
        fi
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        exit "$code"
