# TFSETTLE_CLI names the Terraform or OpenTofu programs to run under, separated as in
# PATH, or "none". Unset, the demo uses plantest, and the tests also the CLI on PATH.
.PHONY: demo test bench

demo:
	@cd examples && go run ./cmd/demo

test:
	go test -timeout 60m $(TESTFLAGS) ./...
	cd examples && go test -timeout 60m $(TESTFLAGS) ./...
	@[ -n "$$TFSETTLE_CLI" ] || command -v terraform >/dev/null || command -v tofu >/dev/null || \
		echo 'No terraform or tofu on PATH: the tests ran under plantest, and SKIPPED their runs under a real CLI.'

# BENCH narrows the run, as go test's -bench does.
BENCH ?= .
bench:
	@cd examples && go run ./cmd/benchtable -bench '$(BENCH)'
