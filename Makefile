VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME ?= 20s

export CGO_ENABLED ?= 0

.PHONY: help run build dist test soak race generate lint vendor bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: ## Serve the site at http://127.0.0.1:8080, with the open data and the demo (more flags: ARGS=...)
	go run ./cmd/cultureboard serve --demo --open-data $(ARGS)

build: ## Build bin/cultureboard
	CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o bin/cultureboard ./cmd/cultureboard

dist: ## Build archives and their checksums in dist/ (fewer: PLATFORMS=linux/amd64)
	rm -rf dist
	go run ./tools/dist -version '$(VERSION)' $(PLATFORMS)

test: ## Run the tests (flags for go test: TESTFLAGS=...)
	@test -n "$$CULTUREBOARD_TEST_POSTGRES" || echo 'Skipping the PostgreSQL tests: set CULTUREBOARD_TEST_POSTGRES to a database URL.'
	@test -n "$$CULTUREBOARD_TEST_S3" || echo 'Skipping the S3 tests: set CULTUREBOARD_TEST_S3 to a blob URL.'
	@test -n "$$CULTUREBOARD_TEST_DATA" || echo 'Skipping the tests on open data: set CULTUREBOARD_TEST_DATA to its folder.'
	@test -n "$$CULTUREBOARD_TEST_CHROMIUM$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" || \
		echo 'Skipping the browser tests: install Chromium, or set CULTUREBOARD_TEST_CHROMIUM to its path.'
	@command -v ffmpeg >/dev/null || echo 'Skipping the tests that cut frames from videos: install ffmpeg.'
	go test -timeout 20m $(TESTFLAGS) ./...

soak: ## Run the long tests, then each fuzz target for FUZZTIME
	go test -tags soak -timeout 60m -p 1 $(TESTFLAGS) $$(grep -rlE --include='*_test.go' '^//go:build (.*[ (])?soak' . | sed 's|/[^/]*$$||' | sort -u)
	grep -roE --include='*_test.go' '^func Fuzz[A-Za-z0-9_]*' . | sed 's|/[^/]*:func | |' | while read -r package target; do \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) "$$package" || exit 1; \
	done

race: ## Run the tests under the race detector (needs a C compiler)
	CGO_ENABLED=1 go test -race -timeout 3h $(TESTFLAGS) ./...

generate: ## Turn components/*.templ into Go
	go tool templ generate -path components

lint: ## Run go vet and golangci-lint
	go vet ./...
	go vet -tags soak ./...
	$(GOLANGCI_LINT) run --build-tags soak

vendor: ## Rebuild the third-party front-end files from their pinned packages (needs npm)
	go run ./tools/vendor

bench: build ## Measure every speed budget, beside Datasette (Linux; needs wrk, datasette and PyTorch; ten minutes or more a database)
	go run ./tools/bench $(BENCHFLAGS)
