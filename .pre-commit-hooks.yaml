- id: autokw-check
  name: autokw check
  description: Fails if the commit breaks a use, a call or a reference in the docs.
  entry: autokw check --tracked
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
