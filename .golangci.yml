version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - misspell
    - unconvert
  exclusions:
    # nw's output is the product, so it is held to the same rules.
    generated: disable

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/nw/nw
  exclusions:
    # jennifer writes imports as one group. The golden tests hold output to gofmt.
    paths:
      - ^generated/

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
