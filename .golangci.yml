version: "2"

run:
  build-tags: [bench, real, model]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 20
    staticcheck:
      dot-import-whitelist: [rote/internal/e2e/rig]
    revive:
      # Listing rules turns off the rest, such as unused-parameter, which fights handler signatures.
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments:
            - allowTypesBefore: "*testing.T,*testing.B,testing.TB"
        - name: context-keys-type
        - name: dot-imports
          arguments:
            - allowedPackages: [rote/internal/e2e/rig] # the vocabulary of the end-to-end tables
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
          arguments: [disableStutteringCheck]
        - name: increment-decrement
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    generated: lax
    presets:
      - std-error-handling # unchecked Close, Flush, Fprint and os.Remove
    rules:
      # These functions are older than the limit on complexity. Remove a name when you rewrite its function, and add none.
      - {linters: [gocognit], path: internal/model/skill/, text: '\b(labelOf|compare)` is high'}
      - {linters: [gocognit], path: internal/model/correction/, text: '\b(WithoutSensitive)` is high'}
      - {linters: [gocognit], path: internal/format/, text: '\b(check|eachRecord|replay)` is high'}
      - {linters: [gocognit], path: internal/engine/replay/act, text: '\buse` is high'}
      - {linters: [gocognit], path: internal/automate/library/import, text: '\b(Import)` is high'}
      - {linters: [gocognit], path: internal/access/auth/people, text: '\b(Change)` is high'}
      - {linters: [gocognit], path: internal/assist/copilot/, text: '\b(converse|Follow)` is high'}
      - {linters: [gocognit], path: handlers/coach, text: '\b(Stream)` is high'}
      - {linters: [gocognit], path: internal/e2e/chaos/, text: '\b(judge)` is high'}
      - {linters: [gocognit], path: _test, text: '\b(TestPagesOfferOnlyWhatTheRoleMayUse|TestNothingOfARestrictedHostLeaks|TestServer|TestTalliesFollowEveryChange)` is high'}
      - {linters: [gocognit], path: internal/e2e/, text: '\b(TestRuns|TestHandOver|TestAgentLearning|TestAServerWithNoWorkersAndAWorker|TestTheManualsConfiguration)` is high'}
      - {linters: [gocognit], path: internal/e2e/, text: '\b(TestEightTasksWithFiveOtherValuesEach|TestEachTypeOfCorrectionMendsItsOwnSkillAndAnother)` is high'}
    paths:
      - node_modules

formatters:
  enable:
    - gofmt
  exclusions:
    paths:
      - node_modules

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
