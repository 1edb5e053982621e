package agreement

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// fault is what a meddler does to the provider's answers during one move.
type fault string

const (
	drift           fault = "drift"
	vanish          fault = "vanish"
	wrongPlan       fault = "wrong plan"
	wrongSecondPlan fault = "wrong second plan"
	wrongResult     fault = "wrong result"
	failedApply     fault = "failed apply"
)

const configureCall = "configure"

// meddler records the calls that a provider gets, and spoils some of its answers.
type meddler struct {
	tfprotov6.ProviderServer
	schema *tfschema.Node

	mutex sync.Mutex
	fault fault
	seed  uint64
	plans int
	calls []string
}

func (m *meddler) begin(f fault, seed uint64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.fault, m.seed, m.plans, m.calls = f, seed, 0, nil
}

func (m *meddler) end() []string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.calls
}

func (m *meddler) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.calls = append(m.calls, configureCall)
	return m.ProviderServer.ConfigureProvider(ctx, req)
}

func (m *meddler) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.record("read", req.Private, req.CurrentState)
	resp, err := m.ProviderServer.ReadResource(ctx, req)
	if err == nil && m.fault == drift {
		resp.NewState = m.spoil(resp.NewState, false)
	} else if err == nil && m.fault == vanish {
		resp.NewState, resp.NewIdentity = m.encode(tftypes.NewValue(m.schema.Type, nil)), nil
	}
	return resp, err
}

func (m *meddler) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.record("plan", req.PriorPrivate, req.PriorState, req.Config, req.ProposedNewState)
	resp, err := m.ProviderServer.PlanResourceChange(ctx, req)
	if m.plans++; err == nil && (m.fault == wrongPlan || m.fault == wrongSecondPlan && m.plans > 1) {
		resp.PlannedState = m.spoil(resp.PlannedState, true)
	}
	return resp, err
}

func (m *meddler) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.record("apply", req.PlannedPrivate, req.PriorState, req.Config, req.PlannedState)
	resp, err := m.ProviderServer.ApplyResourceChange(ctx, req)
	if err == nil && m.fault == wrongResult {
		resp.NewState = m.spoil(resp.NewState, true)
	} else if err == nil && m.fault == failedApply {
		resp.Diagnostics = append(resp.Diagnostics, &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: "Service unavailable"})
	}
	return resp, err
}

// record keeps the order in which the elements of a set arrived.
func (m *meddler) record(call string, private []byte, values ...*tfprotov6.DynamicValue) {
	entry := fmt.Sprintf("%s private=%s", call, private)
	for _, value := range values {
		entry += "\n" + m.schema.Format(m.decode(value))
	}
	m.calls = append(m.calls, entry)
}

// spoil makes one random change, the same one for the same value throughout a move.
func (m *meddler) spoil(encoded *tfprotov6.DynamicValue, allowUnknown bool) *tfprotov6.DynamicValue {
	if encoded == nil || m.decode(encoded).IsNull() {
		return encoded
	}
	g := generator{Rand: rand.New(rand.NewPCG(m.seed, 0))}
	value := markUnknowns(tfschema.Plain(tfschema.Canonical(m.decode(encoded))))
	if allowUnknown && g.IntN(4) == 0 {
		value = g.obscure(m.schema, value)
	} else {
		value = g.edit(m.schema, m.schema.Type, value)
	}
	return m.encode(must(m.schema.Encode(value.(plantest.Values), tfschema.Stored)))
}

func markUnknowns(value any) any {
	switch value := value.(type) {
	case plantest.Values:
		for name, field := range value {
			value[name] = markUnknowns(field)
		}
	case []any:
		for i, element := range value {
			value[i] = markUnknowns(element)
		}
	case string:
		if value == plantest.KnownAfterApply {
			return plantest.Unknown(nil)
		}
	}
	return value
}

func (m *meddler) decode(encoded *tfprotov6.DynamicValue) tftypes.Value {
	return must(encoded.Unmarshal(m.schema.Type))
}

func (m *meddler) encode(value tftypes.Value) *tfprotov6.DynamicValue {
	encoded := must(tfprotov6.NewDynamicValue(m.schema.Type, value))
	return &encoded
}

// must is for conversions of values that fit the schema.
func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}
