# An edit to code breaks pages that it didn't touch, so the hook always checks the whole project.
- id: truedoc
  name: truedoc
  description: Check the docs against the code.
  entry: truedoc check
  language: python
  pass_filenames: false
  always_run: true
  require_serial: true
