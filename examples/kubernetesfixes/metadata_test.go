//go:build kubernetes

package kubernetesfixes_test

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/kubernetesfixes"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Upstream has several ways to update: a patch of single keys, a patch of the whole map, and a put.
func TestLabelsAndAnnotationsOfOthersSurvive(t *testing.T) {
	for typeName, c := range map[string]struct {
		folder string
		config values
	}{
		"kubernetes_namespace_v1":  {"/api/v1/namespaces/", nil},
		"kubernetes_config_map":    {"/api/v1/namespaces/default/configmaps/", values{"data": values{"a": "b"}}},
		"kubernetes_secret_v1":     {"/api/v1/namespaces/default/secrets/", values{"data": values{"a": "b"}}},
		"kubernetes_deployment_v1": {deployments, deployment("", values{})},
		"kubernetes_cron_job_v1": {"/apis/batch/v1/namespaces/default/cronjobs/", values{
			"spec": block{{"schedule": "0 0 * * *", "job_template": block{{"metadata": block{{}}, "spec": job("", nil)["spec"]}}}},
		}},
		"kubernetes_validating_admission_policy_v1": {"/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies/", values{
			"spec": values{
				"failure_policy": "Fail", "validations": block{{"expression": "true", "message": "never"}}, "audit_annotations": block{{"key": "a", "value_expression": "'b'"}},
				"match_constraints": values{"resource_rules": block{{
					"api_groups": []string{"example.com"}, "api_versions": []string{"v1"}, "operations": []string{"CREATE"}, "resources": []string{"widgets"},
				}}},
			},
		}},
	} {
		t.Run(typeName, func(t *testing.T) {
			upstream.Story(t, typeName, func(t *testing.T, s *scene) {
				owning := func(entries any) values {
					metadata := values{"name": s.Name, "labels": entries, "annotations": entries}
					if typeName == "kubernetes_validating_admission_policy_v1" {
						return with(c.config, values{"metadata": metadata})
					}
					return with(c.config, values{"metadata": block{metadata}})
				}
				held := object(c.folder + s.Name)
				othersSet := func(entries values) {
					held.patch(t, values{"metadata": values{"labels": entries, "annotations": entries}})
				}
				holds := func(want values) {
					t.Helper()
					labels := held.at(t, "metadata.labels").(values)
					delete(labels, "kubernetes.io/metadata.name") // a namespace's own
					assert.Equal(t, want, labels)
					assert.Equal(t, want, held.at(t, "metadata.annotations"))
				}
				config := owning(values{"team": "core"})
				s.Apply(config)
				s.Plans(plantest.NoOp, config)
				othersSet(values{"scanned": "yes"})
				s.Plans(plantest.Update, config) // the fault

				s.Wrap()
				s.Plans(plantest.NoOp, config)
				config = owning(values{"tier": "web"})
				s.Applies(plantest.Update, config)
				holds(values{"tier": "web", "scanned": "yes"})

				othersSet(values{"tier": "drifted"})
				s.Applies(plantest.Update, config)
				holds(values{"tier": "web", "scanned": "yes"})

				s.Applies(plantest.Update, owning(nil))
				holds(values{"scanned": "yes"})
				s.Plans(plantest.NoOp, owning(nil))
				s.Applies(plantest.Update, config)
				holds(values{"tier": "web", "scanned": "yes"})
			})
		})
	}
}

// A pattern skips a resource that its line does not fit. Under the resource's own name, that is an error.
func TestThePatternSkipsNoResourceThatHasLabels(t *testing.T) {
	schemas, err := upstream.Server6().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	require.NoError(t, err)
	named := settleserver.Resources{}
	for typeName, schema := range schemas.ResourceSchemas {
		prefix, metadata := "metadata.", schema.ValueType().(tftypes.Object).AttributeTypes["metadata"]
		if list, isList := metadata.(tftypes.List); isList {
			prefix, metadata = "metadata[*].", list.ElementType
		}
		if object, _ := metadata.(tftypes.Object); object.AttributeTypes["labels"] != nil {
			named[typeName] = settleserver.Attributes{}
			for _, path := range []string{prefix + "labels", prefix + "annotations"} {
				named[typeName][path] = slices.Clone(kubernetesfixes.Table["kubernetes_*"][path])
				require.NotEmpty(t, named[typeName][path])
			}
		}
	}
	assert.Len(t, named, 74)
	assert.NoError(t, upstream.Check(t.Context(), named))
}
