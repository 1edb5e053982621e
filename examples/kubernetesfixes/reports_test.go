//go:build kubernetes

package kubernetesfixes_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	pods        = "/api/v1/namespaces/default/pods/"
	deployments = "/apis/apps/v1/namespaces/default/deployments/"
)

var container = values{"name": "web", "image": "example.com/web"}

func pod(name string, spec values) values {
	return values{"metadata": block{{"name": name}}, "target_state": []string{"Pending"}, "spec": block{with(values{"container": block{container}}, spec)}}
}

func deployment(name string, containerEdits values) values {
	labels := values{"app": "web"}
	return values{"metadata": block{{"name": name}}, "wait_for_rollout": false, "spec": block{{
		"selector": block{{"match_labels": labels}},
		"template": block{{"metadata": block{{"labels": labels}}, "spec": block{{"container": block{with(container, containerEdits)}}}}},
	}}}
}

func job(name string, podMetadata values) values {
	return values{"metadata": block{{"name": name}}, "wait_for_completion": false, "spec": block{{
		"template": block{{"metadata": block{with(values{}, podMetadata)}, "spec": block{{"container": block{container}, "restart_policy": "Never"}}}},
	}}}
}

// injectVariable has the server add a variable to the pod of that name.
func injectVariable(t *testing.T, name, variable string) {
	const folder = "/apis/admissionregistration.k8s.io/v1beta1/"
	post(t, folder+"mutatingadmissionpolicies", fmt.Sprintf(`{"metadata": {"name": %[1]q}, "spec": {
		"reinvocationPolicy": "Never",
		"matchConstraints": {"resourceRules": [
			{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"], "resourceNames": [%[1]q]}
		]},
		"mutations": [{"patchType": "JSONPatch", "jsonPatch": {
			"expression": "[JSONPatch{op: 'add', path: '/spec/containers/0/env/-', value: {'name': '%[2]s', 'value': 'yes'}}]"
		}}]
	}}`, name, variable))
	post(t, folder+"mutatingadmissionpolicybindings", fmt.Sprintf(`{"metadata": {"name": %[1]q}, "spec": {"policyName": %[1]q}}`, name))
	trial := fmt.Sprintf(`{"metadata": {"name": %q}, "spec": {"containers": [{"name": "a", "image": "a", "env": [{"name": "A"}]}]}}`, name)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Contains(t, post(t, pods+"?dryRun=All", trial), variable)
	}, time.Minute, 100*time.Millisecond)
}

// Issue 289.
func TestInjectedVariableDoesNotReplaceAPod(t *testing.T) {
	upstream.Story(t, "kubernetes_pod_v1", func(t *testing.T, s *scene) {
		injectVariable(t, s.Name, "KUBERNETES_SERVICE_HOST")
		inMode := func(mode string) values {
			return pod(s.Name, values{"container": block{with(container, values{"env": block{{"name": "MODE", "value": mode}}})}})
		}
		held := object(pods + s.Name)
		s.Apply(inMode("first"))
		s.Plans(plantest.Replace, inMode("first")) // the fault, in every plan

		s.Wrap()
		first := held.at(t, "metadata.uid")
		s.Applies(plantest.Update, inMode("first")) // upstream's state does not say whose the variable is
		s.Plans(plantest.NoOp, inMode("first"))

		s.Applies(plantest.Update, with(inMode("first"), values{"metadata": block{{"name": s.Name, "labels": values{"tier": "web"}}}}))
		assert.Equal(t, first, held.at(t, "metadata.uid"))

		s.Applies(plantest.Replace, inMode("second"))
		assert.Equal(t, []any{values{"name": "MODE", "value": "second"}, values{"name": "KUBERNETES_SERVICE_HOST", "value": "yes"}}, held.at(t, "spec.containers.0.env"))
		s.Plans(plantest.NoOp, inMode("second"))
	})
}

func TestAnotherInjectedVariableShows(t *testing.T) {
	upstream.Story(t, "kubernetes_pod_v1", func(t *testing.T, s *scene) {
		injectVariable(t, s.Name, "LD_PRELOAD")
		config := pod(s.Name, values{"container": block{with(container, values{"env": block{{"name": "MODE", "value": "first"}}})}})
		s.Wrap()
		s.Apply(config)
		assert.Contains(t, s.Plans(plantest.Replace, config).Diff, "LD_PRELOAD")
	})
}

// Issue 955, which upstream mended only for templates. Its Read drops a pod's tolerations of the built-in taints, the user's too.
func TestTolerationOfABuiltInTaint(t *testing.T) {
	upstream.Story(t, "kubernetes_pod_v1", func(t *testing.T, s *scene) {
		tolerating := func(seconds string) values {
			return pod(s.Name, values{"toleration": block{
				{"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", "toleration_seconds": seconds},
			}})
		}
		s.Apply(tolerating("10"))
		s.Plans(plantest.Replace, tolerating("10")) // the fault, in every plan

		s.Wrap()
		s.Applies(plantest.Replace, tolerating("10")) // for the last time: upstream's state has lost the toleration
		s.Plans(plantest.NoOp, tolerating("10"))
		s.Applies(plantest.Replace, tolerating("20"))
		assert.Equal(t, 20.0, object(pods+s.Name).at(t, "spec.tolerations.0.tolerationSeconds"))
	})
}

// Issue 1043.
func TestSecretsThatOthersAddToAServiceAccount(t *testing.T) {
	upstream.Story(t, "kubernetes_service_account_v1", func(t *testing.T, s *scene) {
		naming := func(secret string) values {
			return values{"metadata": block{{"name": s.Name}}, "secret": block{{"name": secret}}, "image_pull_secret": block{{"name": secret}}}
		}
		held := object("/api/v1/namespaces/default/serviceaccounts/" + s.Name)
		s.Apply(naming("ours"))
		both := block{{"name": "ours"}, {"name": "generated"}}
		held.patch(t, values{"secrets": both, "imagePullSecrets": both})
		s.Plans(plantest.Update, naming("ours")) // the fault

		s.Wrap()
		s.Plans(plantest.NoOp, naming("ours"))
		s.Applies(plantest.Update, naming("next"))
		for _, list := range []string{"secrets", "imagePullSecrets"} {
			assert.ElementsMatch(t, block{{"name": "next"}, {"name": "generated"}}, held.at(t, list))
		}
		s.Plans(plantest.NoOp, naming("next"))

		held.patch(t, values{"imagePullSecrets": block{{"name": "generated"}}})
		s.Plans(plantest.Update, naming("next"))
	})
}

// Issue 1568.
func TestRemovingAContainersResources(t *testing.T) {
	upstream.Story(t, "kubernetes_deployment_v1", func(t *testing.T, s *scene) {
		held := func() any { return object(deployments+s.Name).at(t, "spec.template.spec.containers.0.resources") }
		requesting := values{"requests": values{"cpu": "0.5"}}
		limited := deployment(s.Name, values{"resources": block{with(requesting, values{"limits": values{"cpu": "1"}})}})
		partly, unlimited := deployment(s.Name, values{"resources": block{requesting}}), deployment(s.Name, nil)
		s.Apply(limited)
		s.Plans(plantest.NoOp, partly) // the fault
		s.Plans(plantest.NoOp, unlimited)

		s.Wrap()
		s.Plans(plantest.NoOp, limited)
		s.Plans(plantest.Update, unlimited)
		s.Applies(plantest.Update, partly)
		assert.Equal(t, values{"requests": values{"cpu": "500m"}}, held())
		s.Plans(plantest.NoOp, partly)
		s.Applies(plantest.Update, unlimited)
		assert.Equal(t, values{}, held())
		s.Plans(plantest.NoOp, unlimited)

		s.Unwrap()
		s.Plans(plantest.NoOp, unlimited)
	})
}

// Issue 2586. A job's template cannot be changed.
func TestEditingTheMetadataOfAJobsPods(t *testing.T) {
	for _, field := range []string{"labels", "annotations"} {
		t.Run(field, func(t *testing.T) {
			upstream.Story(t, "kubernetes_job_v1", func(t *testing.T, s *scene) {
				first, second := job(s.Name, values{field: values{"run": "first"}}), job(s.Name, values{field: values{"run": "second"}})
				held := func() any {
					return object("/apis/batch/v1/namespaces/default/jobs/"+s.Name).at(t, "spec.template.metadata."+field+".run")
				}
				s.Apply(first)
				s.Applies(plantest.Update, second)
				assert.Equal(t, "first", held()) // the fault

				s.Wrap()
				s.Plans(plantest.NoOp, first)
				s.Plans(plantest.Update, with(first, values{"metadata": block{{"name": s.Name, "annotations": values{"note": "edited"}}}}))
				s.Applies(plantest.Replace, second)
				assert.Equal(t, "second", held())
				s.Plans(plantest.NoOp, second)
			})
		})
	}
}
