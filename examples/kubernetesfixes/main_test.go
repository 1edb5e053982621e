//go:build kubernetes

package kubernetesfixes_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/internal/realtest"
	"github.com/tfsettle/tfsettle/examples/kubernetesfixes"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type (
	values = plantest.Values
	scene  = realtest.Scene
	block  = []values
)

var with = plantest.With

// The tests share one API server and one upstream process, and keep apart by the names of their resources.
var (
	cluster  *service
	upstream *realtest.Upstream
)

func TestMain(m *testing.M) {
	realtest.Main(func(dir string) (err error) {
		stopEtcd, etcd, err := startEtcd(dir)
		if err != nil {
			return err
		}
		defer stopEtcd()
		if cluster, err = startService(dir, etcd); err != nil {
			return err
		}
		defer cluster.stop()

		upstream, err = realtest.Start6(realtest.Provider{
			Source: "hashicorp/kubernetes", Table: kubernetesfixes.Table, Dir: dir, Env: []string{"HOME=" + dir},
			Config: values{"host": cluster.url, "token": cluster.token, "cluster_ca_certificate": string(cluster.certificate)},
		})
		if err != nil {
			return err
		}
		defer upstream.Close()
		m.Run()
		return nil
	})
}

func TestTableFitsTheProvider(t *testing.T) {
	require.NoError(t, upstream.Check(t.Context(), kubernetesfixes.Table))
}
