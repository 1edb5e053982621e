package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// sabotage breaks a resource. It has its own copy of the schema to change.
type sabotage func(w Way, root *attribute, s *service) plantest.Target

// broken returns way, with its resources sabotaged wherever they use the library.
func broken(way Way, how sabotage) Way {
	sound := way.serve
	way.serve = func(w Way, root *attribute, s *service) plantest.Target {
		if w.stock {
			return sound(w, root, s)
		}
		return how(w, root.clone(), s)
	}
	return way
}

// declaring gives the attribute of a name other traits than the service has.
func declaring(name string, traits ...Feature) sabotage {
	return func(w Way, root *attribute, s *service) plantest.Target {
		for a := range root.all() {
			if a.name == name {
				a.traits = traits
			}
		}
		if w.sdk {
			return serveSDK(w, root, s)
		}
		return serveFramework(w, root, s)
	}
}

// meddling changes each apply on its way to or from the resource.
type meddling struct {
	tfprotov6.ProviderServer
	before func(*tfprotov6.ApplyResourceChangeRequest)
	after  func(*tfprotov6.ApplyResourceChangeRequest, *tfprotov6.ApplyResourceChangeResponse)
}

func (m meddling) serve(w Way, root *attribute, s *service) plantest.Target {
	w.stock = true // The library would notice some of the meddling.
	target := serveFramework(w, root, s)
	m.ProviderServer = target.Server
	target.Server = m
	return target
}

func (m meddling) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	if m.before != nil {
		m.before(req)
	}
	resp, err := m.ProviderServer.ApplyResourceChange(ctx, req)
	if m.after != nil {
		m.after(req, resp)
	}
	return resp, err
}

// withoutServer takes the server away, and leaves the declarations that need none.
func withoutServer(w Way, root *attribute, s *service) plantest.Target {
	w.server = false
	return serveFramework(w, root, s)
}

// rewriting changes the state that each update answers, where Terraform would forgive that.
func rewriting(change func(state object)) sabotage {
	return func(w Way, root *attribute, s *service) plantest.Target {
		target := serveFramework(w, root, s)
		schemas, err := target.Server.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{})
		typ := must(schemas, err).ResourceSchemas[resourceName].ValueType()
		target.Server = meddling{ProviderServer: target.Server, after: func(_ *tfprotov6.ApplyResourceChangeRequest, resp *tfprotov6.ApplyResourceChangeResponse) {
			if s.updates > 0 {
				state := asObject(fromTerraform(must(resp.NewState.Unmarshal(typ))))
				change(state)
				resp.NewState = new(must(tfprotov6.NewDynamicValue(typ, toTerraform(typ, state))))
				resp.UnsafeToUseLegacyTypeSystem = true //nolint:staticcheck // So that Terraform does not catch it first.
			}
		}}
		return target
	}
}

// storingOnly answers each update with its plan, and does not call the provider.
type storingOnly struct {
	tfprotov6.ProviderServer
	service *service
}

func (storingOnly) serve(w Way, root *attribute, s *service) plantest.Target {
	target := serveFramework(w, root, s)
	target.Server = storingOnly{target.Server, s}
	return target
}

func (s storingOnly) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	if s.service.held == nil {
		return s.ProviderServer.ApplyResourceChange(ctx, req)
	}
	return &tfprotov6.ApplyResourceChangeResponse{NewState: req.PlannedState}, nil
}

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}
