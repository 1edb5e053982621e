package plantest_test

import (
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func withTTL(service *remote.Service) plantest.Target {
	thing := remote.Resource{Service: service, Attributes: attributes{"ttl": schema.StringAttribute{Optional: true}}}
	return plantest.Target{Server: providerserver.NewProtocol6(remote.Provider(service, thing))(), TypeName: remote.TypeName}
}

var longerTTL = plantest.Promise{Config: values{"ttl": "1s"}, InPlace: []values{{"ttl": "90m"}, {"ttl": "2s"}}}

func TestCheckFindsAnUpdateWithAnInconsistentResult(t *testing.T) {
	service := &remote.Service{Store: func(sent values) {
		if sent["ttl"] == "90m" {
			sent["ttl"] = "1h30m0s"
		}
	}}
	result := plantest.New(nil, withTTL(service)).Check(longerTTL)
	assert.Equal(t, []string{"InPlace[0] cannot be applied"}, summaries(result))
	assert.Equal(t, plantest.InconsistentResult, result.Failure())
	assert.Equal(t, []string{use("ttl", "Duration")}, suggestion.FindAllString(result.String(), -1))
	assert.Equal(t, "1s", service.Held["ttl"])
}

func TestCheckFindsAnUpdateThatSendsNothing(t *testing.T) {
	f := withAttributes(attributes{"ttl": schema.StringAttribute{Optional: true}})
	f.read = func(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
		resp.State.Raw = with(resp.State.Raw, "ttl", "1s")
	}
	promise := plantest.Promise{Config: values{"name": "a", "ttl": "1s"}, InPlace: []values{{"ttl": "2s"}}}
	assert.Equal(t, []string{"InPlace[0] plans a change once it is applied"}, summaries(plantest.New(nil, f.target()).Check(promise)))
}

func TestAnUnknownIsKnownOnceItsEditIsApplied(t *testing.T) {
	plantest.New(t, withTTL(&remote.Service{})).Check(plantest.Promise{Config: values{"ttl": "1s"}, InPlace: []values{{"ttl": plantest.Unknown("2s")}}})
}

func TestCheckStartsAnewWhereAnEditCannotBeUndone(t *testing.T) {
	var updates []any
	service := &remote.Service{Admit: func(prior, planned values) error {
		if prior["ttl"] != "1s" {
			return errors.New("the TTL can be changed once")
		}
		updates = append(updates, planned["ttl"])
		return nil
	}}
	result := plantest.New(t, withTTL(service)).Check(longerTTL)
	assert.Equal(t, []any{"90m", "2s"}, updates)
	assert.Equal(t, "1s", result.State.Values["ttl"])
}
