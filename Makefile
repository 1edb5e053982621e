.PHONY: demo test bench

# TFSETTLE_CLI names the Terraform or OpenTofu programs to run under, or "none".
demo:
	@cd examples && go run ./cmd/demo

test:
	go test -timeout 60m ./...
	cd examples && go test -timeout 60m ./...

# BENCH narrows the run, as go test's -bench does.
BENCH ?= .
bench:
	@cd examples && go run ./cmd/benchtable -bench '$(BENCH)'
