// Code generated from protocol6.go by go generate. DO NOT EDIT.

package settleserver

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfsettle/tfsettle/internal/message"
)

// Wrap5 returns server with the fixes in table. It fits any server: SDKv2, framework or muxed.
// A resource that the table names and the provider lacks is an error when Terraform asks for
// the schemas, and any other mistake is one in that resource's first plan.
func Wrap5(server tfprotov5.ProviderServer, table Resources) tfprotov5.ProviderServer {
	return wrap5(server, &core{table: table})
}

// Check5 returns every mistake in table, for a test. server is the one to be wrapped, and
// need not be configured. If it comes from [NewProtocol5], the mistakes in the provider's
// schemas are returned too, and table may be nil.
func Check5(ctx context.Context, server tfprotov5.ProviderServer, table Resources) error {
	return Wrap5(server, table).(wrapper).check(ctx)
}

type server5 struct {
	tfprotov5.ProviderServer
	core *core
}

func (s server5) check(ctx context.Context) error {
	err := s.core.check(ctx)
	if inner, isOurs := s.ProviderServer.(wrapper); isOurs {
		return errors.Join(err, inner.check(ctx))
	}
	return err
}

func (s server5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil || error5(resp.Diagnostics) != nil {
		return resp, err
	}
	checked := *resp
	othersAreNotAsked := resp.ServerCapabilities != nil && resp.ServerCapabilities.GetProviderSchemaOptional
	checked.Diagnostics = diagnostics5(resp.Diagnostics, s.core.learnSchemas(ctx, schemas5(resp), othersAreNotAsked))
	return &checked, nil
}

func (s server5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	s.core.configure((*encoded)(req.Config))
	return s.ProviderServer.ConfigureProvider(ctx, req)
}

func (s server5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	s.core.noteValidation(ctx, req.TypeName, (*encoded)(req.Config))
	return s.ProviderServer.ValidateResourceTypeConfig(ctx, req)
}

func (s server5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	resp, err := s.ProviderServer.ImportResourceState(ctx, req)
	if err == nil && resp.Deferred == nil {
		for _, imported := range resp.ImportedResources {
			imported.Private = s.core.imported(ctx, imported.TypeName, imported.Private)
		}
	}
	return resp, err
}

func (s server5) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	resp, err := s.ProviderServer.MoveResourceState(ctx, req)
	if err == nil && resp.TargetState != nil {
		resp.TargetPrivate = s.core.moved(ctx, req.TargetTypeName, req.SourcePrivate, resp.TargetPrivate)
	}
	return resp, err
}

func (s server5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	r := s.core.resource(ctx, req.TypeName)
	if r == nil {
		return s.ProviderServer.ReadResource(ctx, req)
	}
	resp, answer, err := read(ctx, s.core, r, exchange{prior: (*encoded)(req.CurrentState), private: req.Private}, s.reader(*req))
	if err != nil {
		return resp, err
	}
	resp = orNew(resp)
	resp.NewState, resp.Private, resp.Diagnostics = (*tfprotov5.DynamicValue)(answer.state), answer.private, diagnostics5(resp.Diagnostics, answer.diagnostics)
	return resp, nil
}

func (s server5) reader(req tfprotov5.ReadResourceRequest) forward[tfprotov5.ReadResourceResponse] {
	return func(ctx context.Context, shown exchange) (*tfprotov5.ReadResourceResponse, *reply, error) {
		req.CurrentState, req.Private = (*tfprotov5.DynamicValue)(shown.prior), shown.private
		resp, err := s.ProviderServer.ReadResource(ctx, &req)
		if err != nil {
			return resp, nil, err
		}
		return resp, &reply{state: (*encoded)(resp.NewState), private: resp.Private, failed: error5(resp.Diagnostics) != nil, deferred: resp.Deferred != nil}, nil
	}
}

func (s server5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	if s.core.join(ctx) {
		return s.ProviderServer.PlanResourceChange(ctx, req)
	}
	r := s.core.resource(ctx, req.TypeName)
	if r == nil {
		return s.ProviderServer.PlanResourceChange(ctx, req)
	}
	request := exchange{(*encoded)(req.Config), (*encoded)(req.PriorState), (*encoded)(req.ProposedNewState), req.PriorPrivate}
	resp, answer, err := planChange(ctx, s.core, r, request, func(ctx context.Context, shown exchange) (*tfprotov5.PlanResourceChangeResponse, *reply, error) {
		req := *req
		req.Config, req.PriorState = (*tfprotov5.DynamicValue)(shown.config), (*tfprotov5.DynamicValue)(shown.prior)
		req.ProposedNewState = (*tfprotov5.DynamicValue)(shown.next)
		resp, err := s.ProviderServer.PlanResourceChange(ctx, &req)
		if err != nil {
			return resp, nil, err
		}
		return resp, &reply{
			state: (*encoded)(resp.PlannedState), private: resp.PlannedPrivate, replacePaths: resp.RequiresReplace,
			failed: error5(resp.Diagnostics) != nil, deferred: resp.Deferred != nil,
		}, nil
	})
	if err != nil {
		return resp, err
	}
	resp = orNew(resp)
	resp.PlannedState, resp.PlannedPrivate = (*tfprotov5.DynamicValue)(answer.state), answer.private
	resp.RequiresReplace, resp.Diagnostics = answer.replacePaths, diagnostics5(resp.Diagnostics, answer.diagnostics)
	return resp, nil
}

func (s server5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	r := s.core.resource(ctx, req.TypeName)
	if r == nil {
		return s.ProviderServer.ApplyResourceChange(ctx, req)
	}
	apply := func(ctx context.Context, shown exchange) (*tfprotov5.ApplyResourceChangeResponse, *reply, error) {
		req := *req
		req.PriorState, req.PlannedState = (*tfprotov5.DynamicValue)(shown.prior), (*tfprotov5.DynamicValue)(shown.next)
		req.PlannedPrivate = shown.private
		resp, err := s.ProviderServer.ApplyResourceChange(ctx, &req)
		if err != nil {
			return resp, nil, err
		}
		failure := error5(resp.Diagnostics)
		return resp, &reply{state: (*encoded)(resp.NewState), private: resp.Private, failed: failure != nil, cannotUpdate: isNoUpdateFunction(failure)}, nil
	}
	readBack := func(ctx context.Context, applied *tfprotov5.ApplyResourceChangeResponse, stored exchange) (*reply, error) {
		read := tfprotov5.ReadResourceRequest{TypeName: req.TypeName, ProviderMeta: req.ProviderMeta, CurrentIdentity: req.PlannedIdentity}
		if applied != nil {
			read.CurrentIdentity = applied.NewIdentity
		}
		_, answer, err := s.reader(read)(ctx, stored)
		return answer, err
	}
	request := exchange{(*encoded)(req.Config), (*encoded)(req.PriorState), (*encoded)(req.PlannedState), req.PlannedPrivate}
	resp, answer, err := applyChange(ctx, s.core, r, request, apply, readBack)
	if err != nil {
		return resp, err
	}
	if resp == nil || answer.forgiven {
		resp = &tfprotov5.ApplyResourceChangeResponse{NewIdentity: req.PlannedIdentity}
	}
	resp.NewState, resp.Private, resp.Diagnostics = (*tfprotov5.DynamicValue)(answer.state), answer.private, diagnostics5(resp.Diagnostics, answer.diagnostics)
	return resp, nil
}

// diagnostics5 returns the provider's diagnostics, and then ours.
func diagnostics5(theirs []*tfprotov5.Diagnostic, ours []message.Diagnostic) []*tfprotov5.Diagnostic {
	all := slices.Clip(theirs)
	for _, d := range ours {
		severity := tfprotov5.DiagnosticSeverityError
		if d.Warning {
			severity = tfprotov5.DiagnosticSeverityWarning
		}
		all = append(all, &tfprotov5.Diagnostic{Severity: severity, Summary: d.Summary, Detail: d.Detail, Attribute: d.Path})
	}
	return all
}

// error5 returns the first error among diagnostics.
func error5(diagnostics []*tfprotov5.Diagnostic) error {
	for _, d := range diagnostics {
		if d != nil && d.Severity == tfprotov5.DiagnosticSeverityError {
			return diagnosticError(d.Summary, d.Detail)
		}
	}
	return nil
}

type backend5 struct{ server tfprotov5.ProviderServer }

func (b backend5) schemas(ctx context.Context) (schemas, error) {
	resp, err := b.server.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	return schemas5(resp), error5(resp.Diagnostics)
}

func (b backend5) planInVain(ctx context.Context, typeName string) (forgiven bool, failure error) {
	value := &tfprotov5.DynamicValue{MsgPack: emptyObject} // A mux would answer a plan of null itself.
	resp, err := b.server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{
		TypeName: typeName, PriorState: value, ProposedNewState: value, Config: &tfprotov5.DynamicValue{MsgPack: notAValue},
	})
	if err != nil {
		return false, err
	}
	return resp.UnsafeToUseLegacyTypeSystem, error5(resp.Diagnostics) //nolint:staticcheck // Deprecated for providers; Terraform reads it.
}

func (b backend5) readDataSource(ctx context.Context, typeName string, config *encoded) (*encoded, error) {
	resp, err := b.server.ReadDataSource(ctx, &tfprotov5.ReadDataSourceRequest{TypeName: typeName, Config: (*tfprotov5.DynamicValue)(config)})
	if err != nil {
		return nil, err
	}
	if resp.Deferred != nil {
		return nil, errDeferred
	}
	return (*encoded)(resp.State), error5(resp.Diagnostics)
}

func schemas5(resp *tfprotov5.GetProviderSchemaResponse) schemas {
	read := func(schema *tfprotov5.Schema) outline { return nested(objectKind, block5(orNew(schema).Block)) }
	all := schemas{providerSchema: func() outline { return read(resp.Provider) }}
	addSchemas(all, resourceSection, resp.ResourceSchemas, read)
	addSchemas(all, dataSourceSection, resp.DataSourceSchemas, read)
	return all
}

func block5(block *tfprotov5.SchemaBlock) []outline {
	if block == nil {
		return nil
	}
	parts := attributes5(block.Attributes)
	for _, b := range block.BlockTypes {
		parts = append(parts, nested(nestingKind(b.Nesting), block5(b.Block)).named(b.TypeName, isBlock|holdsOne.when(b.MaxItems == 1)))
	}
	return parts
}

func attributes5(attributes []*tfprotov5.SchemaAttribute) []outline {
	parts := make([]outline, len(attributes))
	for i, a := range attributes {
		value := outlineOfType(a.Type)
		parts[i] = value.named(a.Name, isOptional.when(a.Optional)|isComputed.when(a.Computed)|isSensitive.when(a.Sensitive)|isWriteOnly.when(a.WriteOnly))
	}
	return parts
}
