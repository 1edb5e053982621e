# TFSETTLE_CLI names the Terraform or OpenTofu programs to run under, separated as in
# PATH, or "none". Unset, the demo uses plantest, and the tests also the CLI on PATH.
.PHONY: demo test test-all test-aws test-postgresql test-kubernetes bench bench-aws

demo:
	@cd examples && go run ./cmd/demo

# test has every story on plantest, and the main ones under the CLIs too. test-all has every
# story under the CLIs, and longer searches. .ci/run does the vetting.
test: SHORT = -short
test test-all: GO_TEST = GOGC=400 GOMEMLIMIT=2GiB go test -vet=off -timeout 60m $(SHORT) $(TESTFLAGS) ./...
test test-all:
	$(GO_TEST)
	cd examples && $(GO_TEST)
	cd suites && $(GO_TEST)
	@[ -n "$$TFSETTLE_CLI" ] || command -v terraform >/dev/null || command -v tofu >/dev/null || \
		echo 'No terraform or tofu on PATH: the tests ran under plantest, and SKIPPED their runs under a real CLI.'

# The released AWS provider over moto, which TFSETTLE_UPSTREAM and TFSETTLE_MOTO_PYTHON name:
# see docs/forks.md. The stories spend most of their time asleep, so all run at once.
test-aws:
	cd examples && go test -tags aws -timeout 30m -parallel 64 $(TESTFLAGS) ./awsfixes

# A released provider, which TFSETTLE_UPSTREAM names, over its real service: see docs/real-providers.md.
test-postgresql test-kubernetes: test-%:
	cd examples && go test -tags $* -timeout 30m -parallel 8 $(TESTFLAGS) ./$*fixes

bench-aws:
	@cd examples && go test -tags aws -timeout 30m -run '^$$' -bench . -benchtime 10x ./awsfixes

# BENCH narrows the run, as go test's -bench does.
BENCH ?= .
bench:
	@cd suites && go run ./cmd/benchtable -bench '$(BENCH)'
