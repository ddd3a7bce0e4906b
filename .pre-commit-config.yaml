# To run CI's linters before each commit: pipx install pre-commit && pre-commit install
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, mypy and import-linter
        entry: .ci/lint
        language: script
        files: \.(py|toml)$
        pass_filenames: false
