# Programs that are fetched for this user alone go here, outside the clone.
export ROTE_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/rote
export PATH := $(PATH):$(ROTE_TOOLS)/bin:$(CURDIR)/.tools/gitea/bin:$(CURDIR)/.tools/jupyterlab/bin

CONCURRENT = ./db/... ./internal/engine/... ./internal/automate/... ./internal/assist/copilot ./internal/assist/search ./internal/platform/llm/...
# The browser and the runner meet their goroutines only in whole runs.
CONCURRENT_JOURNEYS = ^(TestRuns|TestHandOver)$$

.PHONY: help run build test setup lint typecheck test-race generate bench test-real test-model chaos dist test-dist

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile

run: build ## Install what is missing and start Rote; ARGS='...' adds flags
	@scripts/setup.sh chromium $(if $(DATABASE_URL),,postgres)
	exec bin/rote serve $(ARGS)

build: ## Build bin/rote
	go build -o bin/rote ./cmd/rote

test: setup ## Install what is missing and run the tests
	go test -timeout 20m ./...

test-race: setup ## Test the concurrent packages under the race detector; needs a C compiler
	go test -race $(CONCURRENT)
	go test -race ./internal/e2e -run '$(CONCURRENT_JOURNEYS)'

setup: ## Install Chromium, Postgres, curl and jq, if they are missing
	@scripts/setup.sh chromium postgres curl jq

lint: ## Run golangci-lint, which is installed on first use
	@scripts/lint.sh run ./...

typecheck: ## Check the types of the JavaScript with tsc, which is installed on first use
	@scripts/setup.sh npm
	@scripts/typecheck.sh

generate: ## Turn .templ files into Go
	go tool templ generate

bench: setup ## Run the benchmarks; needs npm. ONLY=PATTERN picks some
	cd internal/e2e/bench/peer && npm install
	go test -p 1 -tags bench -run '^$$' -bench '$(or $(ONLY),.)' -benchtime 1x -timeout 60m ./internal/e2e/bench ./internal/assist/search

test-real: setup ## Test against Gitea, JupyterLab, nginx, the MCP client, Chrome's recorder and a 200-row batch; needs npm
	@scripts/setup.sh gitea jupyterlab nginx
	cd internal/e2e/mcpclient && npm install
	cd internal/e2e/recorder && npm install
	go test -p 1 -tags real -count=1 -timeout 30m -v $(addprefix ./internal/e2e/,gitea jupyterlab nginx mcpclient recorder)
	go test -tags real -count=1 -v -run ABatchOf200 ./internal/e2e

chaos: setup ## Make 1,000 calls, and retry those that are cut off, while workers, Chromium and Postgres are killed
	go test -tags real -count=1 -timeout 60m -v ./internal/e2e/chaos $(ARGS)

test-model: setup ## Run the tests that need a real model
	go test -tags model -count=1 -timeout 30m -v ./internal/e2e/model

dist: ## Build archives for Linux and macOS into dist/; VERSION= and TARGETS= override
	@scripts/dist.sh

test-dist: setup dist ## Teach and replay from the archive, and from a clone
	@scripts/test-dist.sh
