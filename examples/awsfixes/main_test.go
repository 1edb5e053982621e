//go:build aws

package awsfixes_test

import (
	"fmt"
	"os"
	"testing"
)

// The variables that name the released provider's binary, and a Python that has moto.
const (
	upstreamVariable = "TFSETTLE_UPSTREAM"
	motoVariable     = "TFSETTLE_MOTO_PYTHON"
)

// The tests share one service and one upstream process, and keep apart by the names of their resources.
var (
	aws      *service
	upstream *sharedProvider
)

func TestMain(m *testing.M) {
	if err := runWithService(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithService(m *testing.M) error {
	if os.Getenv(upstreamVariable) == "" || os.Getenv(motoVariable) == "" {
		return fmt.Errorf("set %s to terraform-provider-aws 6.46.0, and %s to a python with moto 5.1.22: see docs/forks.md", upstreamVariable, motoVariable)
	}
	dir, err := os.MkdirTemp("", "tfsettle-aws-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	if aws, err = startService(os.Getenv(motoVariable), dir); err != nil {
		return err
	}
	defer func() { _ = aws.input.Close() }()

	if upstream, err = startUpstream(providerConfig); err != nil {
		return err
	}
	defer upstream.Close()
	m.Run()
	return nil
}
