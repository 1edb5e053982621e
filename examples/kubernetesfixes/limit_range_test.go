//go:build kubernetes

package kubernetesfixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Limit ranges are kept out of the default namespace, where they would apply to the other stories' pods.
const limitedNamespace = "kube-public"

func limitRange(name string, limit values) values {
	return values{"metadata": block{{"name": name, "namespace": limitedNamespace}}, "spec": block{{"limit": block{limit}}}}
}

func limitRangeObject(name string) object {
	return object("/api/v1/namespaces/" + limitedNamespace + "/limitranges/" + name)
}

func TestQuantitiesInALimitRange(t *testing.T) {
	upstream.Story(t, "kubernetes_limit_range_v1", func(t *testing.T, s *scene) {
		atMost := func(cpu string) values {
			return limitRange(s.Name, values{"type": "Pod", "min": values{"memory": "1024Ki"}, "max": values{"cpu": cpu}})
		}
		held := limitRangeObject(s.Name)
		s.Apply(atMost("2000m"))
		s.Plans(plantest.Update, atMost("2000m")) // the fault, in every plan

		s.Wrap()
		s.Plans(plantest.NoOp, atMost("2000m"))
		s.Applies(plantest.Update, atMost("2001m"))
		assert.Equal(t, "2001m", held.at(t, "spec.limits.0.max.cpu"))
		s.Applies(plantest.Update, atMost("3000m"))
		assert.Equal(t, "3", held.at(t, "spec.limits.0.max.cpu"))
		s.Plans(plantest.NoOp, atMost("3000m"))

		held.patch(t, values{"spec": values{"limits": block{{"type": "Pod", "min": values{"memory": "1Mi"}, "max": values{"cpu": "4"}}}}})
		s.Plans(plantest.Update, atMost("3000m"))
	})
}

func TestDefaultsThatTheServerFillsIn(t *testing.T) {
	upstream.Story(t, "kubernetes_limit_range_v1", func(t *testing.T, s *scene) {
		limit := values{"type": "Container", "max": values{"cpu": "2000m", "memory": "1Gi"}}
		held := limitRangeObject(s.Name)
		config := limitRange(s.Name, limit)
		s.Apply(config)
		assert.Contains(t, s.Plans(plantest.Update, config).Diff, "default") // the fault, in every plan

		s.Wrap()
		s.Plans(plantest.NoOp, config)

		partly := with(limit, values{"default": values{"cpu": "1000m"}, "default_request": values{"cpu": "0.5"}})
		s.Applies(plantest.Update, limitRange(s.Name, partly))
		assert.Equal(t, values{"cpu": "1", "memory": "1Gi"}, held.at(t, "spec.limits.0.default"))
		assert.Equal(t, values{"cpu": "500m", "memory": "1Gi"}, held.at(t, "spec.limits.0.defaultRequest"))
		s.Plans(plantest.NoOp, limitRange(s.Name, partly))

		// What was filled in follows a lower maximum. If it were sent back, the server would refuse it.
		partly["max"] = values{"cpu": "2000m", "memory": "512Mi"}
		s.Applies(plantest.Update, limitRange(s.Name, partly))
		assert.Equal(t, values{"cpu": "1", "memory": "512Mi"}, held.at(t, "spec.limits.0.default"))
		s.Plans(plantest.NoOp, limitRange(s.Name, partly))

		delete(partly, "default")
		config = limitRange(s.Name, partly)
		s.Applies(plantest.Update, config)
		assert.Equal(t, values{"cpu": "2", "memory": "512Mi"}, held.at(t, "spec.limits.0.default"))
		s.Plans(plantest.NoOp, config)

		drifted := with(held.at(t, "spec.limits.0").(values), values{"default": values{"cpu": "1500m"}})
		held.patch(t, values{"spec": values{"limits": block{drifted}}})
		s.Applies(plantest.Update, config)
		assert.Equal(t, "2", held.at(t, "spec.limits.0.default.cpu"))
	})
}
