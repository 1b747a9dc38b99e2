# Programs that are fetched for this user alone go here, outside the clone.
export ROTE_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/rote
export PATH := $(PATH):$(ROTE_TOOLS)/bin:$(CURDIR)/.tools/gitea/bin

LINT_VERSION := v2.15.0
LINT_DIR := $(ROTE_TOOLS)/golangci-lint-$(LINT_VERSION)

.PHONY: help run build test setup lint generate bench test-real test-model

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile

run: build ## Install what is missing and start Rote; ARGS='...' adds flags
	@scripts/setup.sh chromium $(if $(DATABASE_URL),,postgres)
	exec bin/rote serve $(ARGS)

build: ## Build bin/rote
	go build -o bin/rote ./cmd/rote

test: setup ## Install what is missing and run the tests
	go test ./...

setup: ## Install Chromium and Postgres, if they are missing
	@scripts/setup.sh chromium postgres

lint: ## Run golangci-lint, which is built on first use
	@test -x "$(LINT_DIR)/golangci-lint" || { \
		echo "Building golangci-lint $(LINT_VERSION) into $(LINT_DIR)"; \
		GOBIN="$(LINT_DIR)" go install -ldflags='-s -w' github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION); }
	"$(LINT_DIR)/golangci-lint" run ./...

generate: ## Turn .templ files into Go
	go tool templ generate

bench: setup ## Time replays against Playwright; needs npm
	cd internal/e2e/bench/peer && npm install
	go test -tags bench -run '^$$' -bench . -benchtime 1x -timeout 30m ./internal/e2e/bench

test-real: setup ## Teach and replay on a real Gitea
	@scripts/setup.sh gitea
	go test -tags real -count=1 -timeout 30m -v ./internal/e2e/gitea

test-model: setup ## Run the tests that need a real model
	go test -tags model -count=1 -timeout 30m -v ./internal/e2e/model
