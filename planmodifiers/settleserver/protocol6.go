package settleserver

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsettle/tfsettle/internal/message"
)

// Wrap6 returns server with the fixes in table. It fits any server: SDKv2, framework or muxed.
// A resource that the table names and the provider lacks is an error when Terraform asks for
// the schemas, and any other mistake is one in that resource's first plan.
func Wrap6(server tfprotov6.ProviderServer, table Resources) tfprotov6.ProviderServer {
	return wrap6(server, &core{table: table})
}

// Check6 returns every mistake in table, for a test. server is the one to be wrapped, and
// need not be configured. If it comes from [NewProtocol6], the mistakes in the provider's
// schemas are returned too, and table may be nil.
func Check6(ctx context.Context, server tfprotov6.ProviderServer, table Resources) error {
	return Wrap6(server, table).(wrapper).check(ctx)
}

type server6 struct {
	tfprotov6.ProviderServer
	core *core
}

func (s server6) check(ctx context.Context) error {
	err := s.core.check(ctx)
	if inner, isOurs := s.ProviderServer.(wrapper); isOurs {
		return errors.Join(err, inner.check(ctx))
	}
	return err
}

func (s server6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil || error6(resp.Diagnostics) != nil {
		return resp, err
	}
	checked := *resp
	othersAreNotAsked := resp.ServerCapabilities != nil && resp.ServerCapabilities.GetProviderSchemaOptional
	checked.Diagnostics = diagnostics6(resp.Diagnostics, s.core.learnSchemas(ctx, schemas6(resp), othersAreNotAsked))
	return &checked, nil
}

func (s server6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	s.core.configure((*encoded)(req.Config))
	return s.ProviderServer.ConfigureProvider(ctx, req)
}

func (s server6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	s.core.noteValidation(ctx, req.TypeName, (*encoded)(req.Config))
	return s.ProviderServer.ValidateResourceConfig(ctx, req)
}

func (s server6) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	resp, err := s.ProviderServer.ImportResourceState(ctx, req)
	if err == nil && resp.Deferred == nil {
		for _, imported := range resp.ImportedResources {
			imported.Private = s.core.imported(ctx, imported.TypeName, imported.Private)
		}
	}
	return resp, err
}

func (s server6) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	resp, err := s.ProviderServer.MoveResourceState(ctx, req)
	if err == nil && resp.TargetState != nil {
		resp.TargetPrivate = s.core.moved(ctx, req.TargetTypeName, req.SourcePrivate, resp.TargetPrivate)
	}
	return resp, err
}

func (s server6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	r := s.core.resource(ctx, req.TypeName)
	if r == nil {
		return s.ProviderServer.ReadResource(ctx, req)
	}
	resp, answer, err := read(ctx, s.core, r, exchange{prior: (*encoded)(req.CurrentState), private: req.Private}, s.reader(*req))
	if err != nil {
		return resp, err
	}
	resp = orNew(resp)
	resp.NewState, resp.Private, resp.Diagnostics = (*tfprotov6.DynamicValue)(answer.state), answer.private, diagnostics6(resp.Diagnostics, answer.diagnostics)
	return resp, nil
}

func (s server6) reader(req tfprotov6.ReadResourceRequest) forward[tfprotov6.ReadResourceResponse] {
	return func(ctx context.Context, shown exchange) (*tfprotov6.ReadResourceResponse, *reply, error) {
		req.CurrentState, req.Private = (*tfprotov6.DynamicValue)(shown.prior), shown.private
		resp, err := s.ProviderServer.ReadResource(ctx, &req)
		if err != nil {
			return resp, nil, err
		}
		return resp, &reply{state: (*encoded)(resp.NewState), private: resp.Private, failed: error6(resp.Diagnostics) != nil, deferred: resp.Deferred != nil}, nil
	}
}

func (s server6) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	if s.core.join(ctx) {
		return s.ProviderServer.PlanResourceChange(ctx, req)
	}
	r := s.core.resource(ctx, req.TypeName)
	if r == nil {
		return s.ProviderServer.PlanResourceChange(ctx, req)
	}
	request := exchange{(*encoded)(req.Config), (*encoded)(req.PriorState), (*encoded)(req.ProposedNewState), req.PriorPrivate}
	resp, answer, err := planChange(ctx, s.core, r, request, func(ctx context.Context, shown exchange) (*tfprotov6.PlanResourceChangeResponse, *reply, error) {
		req := *req
		req.Config, req.PriorState = (*tfprotov6.DynamicValue)(shown.config), (*tfprotov6.DynamicValue)(shown.prior)
		req.ProposedNewState = (*tfprotov6.DynamicValue)(shown.next)
		resp, err := s.ProviderServer.PlanResourceChange(ctx, &req)
		if err != nil {
			return resp, nil, err
		}
		return resp, &reply{
			state: (*encoded)(resp.PlannedState), private: resp.PlannedPrivate, replacePaths: resp.RequiresReplace,
			failed: error6(resp.Diagnostics) != nil, deferred: resp.Deferred != nil,
		}, nil
	})
	if err != nil {
		return resp, err
	}
	resp = orNew(resp)
	resp.PlannedState, resp.PlannedPrivate = (*tfprotov6.DynamicValue)(answer.state), answer.private
	resp.RequiresReplace, resp.Diagnostics = answer.replacePaths, diagnostics6(resp.Diagnostics, answer.diagnostics)
	return resp, nil
}

func (s server6) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	r := s.core.resource(ctx, req.TypeName)
	if r == nil {
		return s.ProviderServer.ApplyResourceChange(ctx, req)
	}
	apply := func(ctx context.Context, shown exchange) (*tfprotov6.ApplyResourceChangeResponse, *reply, error) {
		req := *req
		req.PriorState, req.PlannedState = (*tfprotov6.DynamicValue)(shown.prior), (*tfprotov6.DynamicValue)(shown.next)
		req.PlannedPrivate = shown.private
		resp, err := s.ProviderServer.ApplyResourceChange(ctx, &req)
		if err != nil {
			return resp, nil, err
		}
		failure := error6(resp.Diagnostics)
		return resp, &reply{state: (*encoded)(resp.NewState), private: resp.Private, failed: failure != nil, cannotUpdate: isNoUpdateFunction(failure)}, nil
	}
	readBack := func(ctx context.Context, applied *tfprotov6.ApplyResourceChangeResponse, stored exchange) (*reply, error) {
		read := tfprotov6.ReadResourceRequest{TypeName: req.TypeName, ProviderMeta: req.ProviderMeta, CurrentIdentity: req.PlannedIdentity}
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
		resp = &tfprotov6.ApplyResourceChangeResponse{NewIdentity: req.PlannedIdentity}
	}
	resp.NewState, resp.Private, resp.Diagnostics = (*tfprotov6.DynamicValue)(answer.state), answer.private, diagnostics6(resp.Diagnostics, answer.diagnostics)
	return resp, nil
}

// diagnostics6 returns the provider's diagnostics, and then ours.
func diagnostics6(theirs []*tfprotov6.Diagnostic, ours []message.Diagnostic) []*tfprotov6.Diagnostic {
	all := slices.Clip(theirs)
	for _, d := range ours {
		severity := tfprotov6.DiagnosticSeverityError
		if d.Warning {
			severity = tfprotov6.DiagnosticSeverityWarning
		}
		all = append(all, &tfprotov6.Diagnostic{Severity: severity, Summary: d.Summary, Detail: d.Detail, Attribute: d.Path})
	}
	return all
}

// error6 returns the first error among diagnostics.
func error6(diagnostics []*tfprotov6.Diagnostic) error {
	for _, d := range diagnostics {
		if d != nil && d.Severity == tfprotov6.DiagnosticSeverityError {
			return diagnosticError(d.Summary, d.Detail)
		}
	}
	return nil
}

type backend6 struct{ server tfprotov6.ProviderServer }

func (b backend6) schemas(ctx context.Context) (schemas, error) {
	resp, err := b.server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	return schemas6(resp), error6(resp.Diagnostics)
}

func (b backend6) planInVain(ctx context.Context, typeName string) (forgiven bool, failure error) {
	value := &tfprotov6.DynamicValue{MsgPack: emptyObject} // A mux would answer a plan of null itself.
	resp, err := b.server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: typeName, PriorState: value, ProposedNewState: value, Config: &tfprotov6.DynamicValue{MsgPack: notAValue},
	})
	if err != nil {
		return false, err
	}
	return resp.UnsafeToUseLegacyTypeSystem, error6(resp.Diagnostics) //nolint:staticcheck // Deprecated for providers; Terraform reads it.
}

func (b backend6) readDataSource(ctx context.Context, typeName string, config *encoded) (*encoded, error) {
	resp, err := b.server.ReadDataSource(ctx, &tfprotov6.ReadDataSourceRequest{TypeName: typeName, Config: (*tfprotov6.DynamicValue)(config)})
	if err != nil {
		return nil, err
	}
	if resp.Deferred != nil {
		return nil, errDeferred
	}
	return (*encoded)(resp.State), error6(resp.Diagnostics)
}

func schemas6(resp *tfprotov6.GetProviderSchemaResponse) schemas {
	read := func(schema *tfprotov6.Schema) outline { return nested(objectKind, block6(orNew(schema).Block)) }
	all := schemas{providerSchema: func() outline { return read(resp.Provider) }}
	addSchemas(all, resourceSection, resp.ResourceSchemas, read)
	addSchemas(all, dataSourceSection, resp.DataSourceSchemas, read)
	return all
}

func block6(block *tfprotov6.SchemaBlock) []outline {
	if block == nil {
		return nil
	}
	parts := attributes6(block.Attributes)
	for _, b := range block.BlockTypes {
		parts = append(parts, nested(nestingKind(b.Nesting), block6(b.Block)).named(b.TypeName, isBlock|holdsOne.when(b.MaxItems == 1)))
	}
	return parts
}

func attributes6(attributes []*tfprotov6.SchemaAttribute) []outline {
	parts := make([]outline, len(attributes))
	for i, a := range attributes {
		value := outlineOfType(a.Type)
		if a.NestedType != nil {
			value = nested(nestingKind(a.NestedType.Nesting), attributes6(a.NestedType.Attributes))
		}
		parts[i] = value.named(a.Name, isOptional.when(a.Optional)|isComputed.when(a.Computed)|isSensitive.when(a.Sensitive)|isWriteOnly.when(a.WriteOnly))
	}
	return parts
}
