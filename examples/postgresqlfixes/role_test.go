//go:build postgresql

package postgresqlfixes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestValidUntilInRFC3339(t *testing.T) {
	upstream.Story(t, "postgresql_role", func(t *testing.T, s *scene) {
		until := func(time string) values { return values{"name": s.Name, "valid_until": time} }
		held := func() string {
			return postgres.sql(t, "SELECT rolvaliduntil FROM pg_roles WHERE rolname = '%s'", s.Name)
		}
		config := until("2099-01-01T00:00:00Z")
		s.Apply(config)
		s.Plans(plantest.Update, config) // the fault, in every plan

		s.Wrap()
		s.Plans(plantest.NoOp, config)
		s.Plans(plantest.NoOp, until("2099-01-01T02:00:00+02:00"))

		earlier := until("2099-01-01T00:00:00+02:00")
		s.Applies(plantest.Update, earlier)
		assert.Equal(t, "2098-12-31 22:00:00+00", held())
		s.Plans(plantest.NoOp, earlier)

		postgres.sql(t, "ALTER ROLE %s VALID UNTIL 'infinity'", s.Name)
		s.Applies(plantest.Update, earlier)
		assert.Equal(t, "2098-12-31 22:00:00+00", held())
	})
}

// memberships asks the service which roles a role is a member of.
func memberships(t *testing.T, role string) []string {
	return strings.Fields(postgres.sql(t, "SELECT roleid::regrole FROM pg_auth_members WHERE member = '%s'::regrole", role))
}

func newRole(t *testing.T, name string) string {
	postgres.sql(t, "CREATE ROLE %s", name)
	return name
}

func TestRolesLeavesAGrantRoleAlone(t *testing.T) {
	upstream.Story(t, "postgresql_role", func(t *testing.T, s *scene) {
		ours, next, theirs := newRole(t, s.Name+"_ours"), newRole(t, s.Name+"_next"), newRole(t, s.Name+"_theirs")
		config := values{"name": s.Name, "roles": []string{ours}}
		s.Apply(config)
		upstream.Create(t, "postgresql_grant_role", values{"role": s.Name, "grant_role": theirs})
		s.Plans(plantest.Update, config) // the fault: it would revoke theirs

		s.Wrap()
		s.Plans(plantest.NoOp, config)

		// Upstream's Update revokes every membership, and grants those that it is given.
		config["connection_limit"] = 5
		assert.Equal(t, []string{"connection_limit"}, s.Applies(plantest.Update, config).Changed)
		assert.ElementsMatch(t, []string{ours, theirs}, memberships(t, s.Name))

		postgres.sql(t, "REVOKE %s FROM %s", ours, s.Name)
		s.Applies(plantest.Update, config)
		assert.ElementsMatch(t, []string{ours, theirs}, memberships(t, s.Name))

		s.Applies(plantest.Update, with(config, values{"roles": []string{next}}))
		assert.ElementsMatch(t, []string{next, theirs}, memberships(t, s.Name))

		none := with(config, values{"roles": nil})
		s.Applies(plantest.Update, none)
		s.Applies(plantest.Update, with(none, values{"connection_limit": 6}))
		assert.Equal(t, []string{theirs}, memberships(t, s.Name))
	})
}
