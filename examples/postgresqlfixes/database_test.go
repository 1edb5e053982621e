//go:build postgresql

package postgresqlfixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// column asks the service. The column oid tells a database from its replacement.
func column(t *testing.T, database, expression string) string {
	return postgres.sql(t, "SELECT %s FROM pg_database WHERE datname = '%s'", expression, database)
}

func TestSpellingsNeverDropTheDatabase(t *testing.T) {
	for name, c := range map[string]struct {
		spelled, answered, other values
		column, want             string // what the service holds after other
	}{
		"encoding": {
			values{"encoding": "UTF-8"}, values{"encoding": "UTF8"},
			values{"encoding": "latin-1"}, "pg_encoding_to_char(encoding)", "LATIN1",
		},
		"collation": {
			values{"lc_collate": "DEFAULT"}, values{"lc_collate": "C"},
			values{"lc_collate": "C.UTF-8"}, "datcollate", "C.UTF-8",
		},
		"POSIX": {
			values{"lc_collate": "POSIX", "lc_ctype": "POSIX"}, values{"lc_collate": "C", "lc_ctype": "C"},
			values{"lc_ctype": "C.UTF-8"}, "datctype", "C.UTF-8",
		},
		"DEFAULT everywhere": {
			values{"encoding": "DEFAULT", "lc_collate": "DEFAULT", "lc_ctype": "DEFAULT", "tablespace_name": "DEFAULT"},
			values{"encoding": "UTF8", "lc_collate": "C", "lc_ctype": "C", "tablespace_name": "pg_default"},
			values{"encoding": "SQL_ASCII"}, "pg_encoding_to_char(encoding)", "SQL_ASCII",
		},
	} {
		t.Run(name, func(t *testing.T) {
			upstream.Story(t, "postgresql_database", func(t *testing.T, s *scene) {
				config := with(c.spelled, values{"name": s.Name})
				s.Apply(config)
				first := column(t, s.Name, "oid")
				s.Plans(plantest.Replace, config) // the fault, in every plan

				s.Wrap()
				s.Plans(plantest.NoOp, config)
				config["connection_limit"] = 5
				assert.Equal(t, []string{"connection_limit"}, s.Applies(plantest.Update, config).Changed)
				assert.Equal(t, first+"|5", column(t, s.Name, "oid, datconnlimit"))

				other := with(config, c.other)
				s.Applies(plantest.Replace, other)
				assert.NotEqual(t, first, column(t, s.Name, "oid"))
				assert.Equal(t, c.want, column(t, s.Name, c.column))
				s.Plans(plantest.NoOp, other)

				// State that the wrapper wrote has the user's spelling.
				s.Destroy()
				s.Apply(config)
				s.Plans(plantest.NoOp, config)
				s.Plans(plantest.NoOp, with(config, c.answered))
				s.Plans(plantest.Replace, other)
			})
		})
	}
}

func TestAnotherTablespaceShows(t *testing.T) {
	upstream.Story(t, "postgresql_database", func(t *testing.T, s *scene) {
		postgres.sql(t, "CREATE TABLESPACE %s LOCATION ''", s.Name)
		config := values{"name": s.Name, "tablespace_name": "DEFAULT"}
		s.Apply(config)
		s.Plans(plantest.Update, config) // the fault, in every plan

		s.Wrap()
		s.Plans(plantest.NoOp, config)
		s.Applies(plantest.Update, with(config, values{"tablespace_name": s.Name}))
		assert.Equal(t, s.Name, column(t, s.Name, "(SELECT spcname FROM pg_tablespace WHERE oid = dattablespace)"))
		s.Plans(plantest.Update, config)
	})
}
