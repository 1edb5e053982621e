package planmodifiers_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func sent[T any](t *testing.T, r *echo.Resource, name string) (value T) {
	t.Helper()
	require.Empty(t, r.Sent.GetAttribute(context.Background(), path.Root(name), &value))
	return value
}

func TestUpdateIsGivenTheConfiguredSpelling(t *testing.T) {
	type rule struct {
		Name string `tfsdk:"name"`
	}
	r := setBlock.resource(echo.Attributes{
		"name": optionalCaseless, "ignored": optionalCaseless,
		"tags": schema.MapAttribute{Optional: true, ElementType: caseless},
	}, echo.Attributes{"name": optionalCaseless})
	story(t, r, func(t *testing.T, s *runner.Session, r *echo.Resource) {
		s.Apply(values{"name": "web", "ignored": "old", "tags": values{"a": "x", "b": "old"}, "rule": list{values{"name": "a"}}})
		result := s.Apply(values{
			"name": "WEB", "ignored": "new", "tags": values{"a": "X", "b": "new"}, "rule": list{values{"name": "A"}, values{"name": "b"}},
		}, plantest.IgnoreChanges("ignored", `tags["b"]`))

		assert.Equal(t, "web", result.Planned["name"])
		assert.Equal(t, "WEB", sent[string](t, r, "name"))
		assert.Equal(t, "old", sent[string](t, r, "ignored"))
		assert.Equal(t, map[string]string{"a": "X", "b": "old"}, sent[map[string]string](t, r, "tags"))
		assert.ElementsMatch(t, []rule{{"A"}, {"b"}}, sent[[]rule](t, r, "rule"))
	})
}
