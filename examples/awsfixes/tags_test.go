//go:build aws

package awsfixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Upstream plans region and tags_all itself, outside the resource, and differently for
// each SDK. The wrapper must change neither, also in a plan where it hides something.
func TestRegionAndTagsPlanAsUpstream(t *testing.T) {
	t.Parallel()
	tagging, err := startUpstream(with(providerConfig, values{"default_tags": []values{{"tags": values{"team": "core", "stage": "test"}}}}))
	require.NoError(t, err)
	t.Cleanup(tagging.Close)

	// Each returns a configuration, and edits that only respell it.
	resources := map[string]func(t *testing.T, name string) (config, respelling values){
		"aws_vpc_security_group_ingress_rule": func(t *testing.T, _ string) (values, values) {
			network := newNetwork(t)
			source := network.newGroup(t)
			return values{"security_group_id": network.defaultGroup, "ip_protocol": "-1", "referenced_security_group_id": source},
				values{"referenced_security_group_id": account + "/" + source}
		},
		"aws_ecr_repository": func(_ *testing.T, name string) (values, values) {
			return repository(name, keyARN), repository(name, keyID)
		},
	}
	for typeName, newConfig := range resources {
		t.Run(typeName, func(t *testing.T) {
			tagging.Story(t, typeName, func(t *testing.T, s *scene) {
				config, respelling := newConfig(t, s.Name)
				config["tags"] = values{"name": "first"}
				samePlan := func(want plantest.Action, edits, respelling values) {
					t.Helper()
					s.Unwrap()
					alone := s.Plans(want, with(config, edits))
					s.Wrap()
					assertSamePlan(t, alone, s.Plan(with(with(config, edits), respelling)))
				}
				samePlan(plantest.Create, nil, nil)

				// The resource is made before the provider has default tags.
				s.Upstream = upstream
				s.Unwrap()
				s.Apply(config)
				s.Upstream = tagging
				samePlan(plantest.Update, nil, respelling)
				s.Apply(with(config, respelling))
				assert.Equal(t, values{"name": "first", "team": "core", "stage": "test"}, s.State().Values["tags_all"])

				samePlan(plantest.NoOp, values{"region": region}, respelling)
				samePlan(plantest.Update, values{"tags": nil}, respelling)
				samePlan(plantest.Update, values{"tags": values{"team": "edge"}}, respelling)
				samePlan(plantest.Replace, values{"region": "eu-west-1"}, nil)
				unknown := values{"tags": values{"name": plantest.Unknown("second")}}
				samePlan(plantest.Update, unknown, respelling)
				s.Apply(with(with(config, unknown), respelling))
				assert.Equal(t, values{"name": "second", "team": "core", "stage": "test"}, s.Refresh().State.Values["tags_all"])
			})
		})
	}
}
