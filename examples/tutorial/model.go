package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

type endpointModel struct {
	Name      types.String    `tfsdk:"name"`
	Policy    types.String    `tfsdk:"policy"`
	ARN       types.String    `tfsdk:"arn"`
	UpdatedAt types.String    `tfsdk:"updated_at"`
	Tags      types.Map       `tfsdk:"tags"`
	TagsAll   types.Map       `tfsdk:"tags_all"`
	Listeners []listenerModel `tfsdk:"listener"`
	Logging   *loggingModel   `tfsdk:"logging"`
	Timeouts  timeouts.Value  `tfsdk:"timeouts"`
}

type listenerModel struct {
	Name   string       `tfsdk:"name"`
	Port   int64        `tfsdk:"port"`
	Source string       `tfsdk:"source"`
	ID     types.String `tfsdk:"id"`
}

type loggingModel struct {
	Level types.String `tfsdk:"level"`
}

func (m *endpointModel) request(ctx context.Context, diags *diag.Diagnostics) cloud.Endpoint {
	in := cloud.Endpoint{Name: m.Name.ValueString(), Policy: m.Policy.ValueString()}
	for _, l := range m.Listeners {
		in.Listeners = append(in.Listeners, cloud.Listener{Name: l.Name, Port: l.Port, Source: l.Source})
	}
	if m.Logging != nil {
		in.Logging = &cloud.Logging{Level: m.Logging.Level.ValueString()}
	}
	diags.Append(m.TagsAll.ElementsAs(ctx, &in.Tags, false)...)
	return in
}

func (m *endpointModel) store(ctx context.Context, out cloud.Endpoint) (diags diag.Diagnostics) {
	m.Name = types.StringValue(out.Name)
	m.Policy = types.StringValue(out.Policy)
	m.ARN = types.StringValue(out.ARN)
	m.UpdatedAt = types.StringValue(out.UpdatedAt)
	m.Listeners = []listenerModel{}
	for _, l := range out.Listeners {
		m.Listeners = append(m.Listeners, listenerModel{l.Name, l.Port, l.Source, types.StringValue(l.ID)})
	}
	m.Logging = &loggingModel{Level: types.StringValue(out.Logging.Level)}
	m.TagsAll, diags = types.MapValueFrom(ctx, types.StringType, out.Tags)
	return diags
}
