//go:build postgresql

package postgresqlfixes_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/internal/realtest"
	"github.com/tfsettle/tfsettle/examples/postgresqlfixes"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type (
	values = plantest.Values
	scene  = realtest.Scene
)

var with = plantest.With

// The tests share one server and one upstream process, and keep apart by the names of their resources.
var (
	postgres *service
	upstream *realtest.Upstream
)

func TestMain(m *testing.M) {
	realtest.Main(func(dir string) (err error) {
		if postgres, err = startService(dir); err != nil {
			return err
		}
		defer postgres.stop()

		upstream, err = realtest.Start5(realtest.Provider{
			Source: "cyrilgdn/postgresql", Table: postgresqlfixes.Table, Dir: dir, Env: []string{"HOME=" + dir},
			Config: values{"host": host, "port": postgres.port, "username": superuser, "password": postgres.password, "sslmode": "disable"},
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
	require.NoError(t, upstream.Check(t.Context(), postgresqlfixes.Table))
}
