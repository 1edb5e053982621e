//go:build aws

package awsfixes_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/tfsettle/tfsettle/examples/awsfixes"
	"github.com/tfsettle/tfsettle/examples/internal/realtest"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type (
	values = plantest.Values
	scene  = realtest.Scene
)

var with, newName = plantest.With, realtest.NewName

// motoVariable names a Python that has moto.
const motoVariable = "TFSETTLE_MOTO_PYTHON"

// The tests share one service and one upstream process, and keep apart by the names of their resources.
var (
	aws      *service
	upstream *realtest.Upstream
)

func TestMain(m *testing.M) {
	realtest.Main(func(dir string) (err error) {
		if os.Getenv(motoVariable) == "" {
			return fmt.Errorf("set %s to a python with moto 5.1.22: see docs/forks.md", motoVariable)
		}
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
	})
}

func startUpstream(config values) (*realtest.Upstream, error) {
	env := append(aws.environment(), "TF_LOG_PROVIDER_AWS=off")
	return realtest.Start5(realtest.Provider{Source: "hashicorp/aws", Table: awsfixes.Table, Config: config, Env: env, Dir: aws.dir})
}
