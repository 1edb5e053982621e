package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/calls"
	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// template is the part of their models that a stack and a stack set share.
type template struct {
	ID         types.String                                         `tfsdk:"id"`
	Name       types.String                                         `tfsdk:"name"`
	Body       settletypes.String[normalize.CloudFormationTemplate] `tfsdk:"template_body"`
	Parameters types.Map                                            `tfsdk:"parameters"`
}

var (
	templateBody = schema.StringAttribute{
		Required:   true,
		CustomType: settletypes.StringType[normalize.CloudFormationTemplate]{},
		Validators: []validator.String{settletypes.Valid()},
	}
	// The rule is on the elements, so one key can keep its secret while another drifts.
	maskedParameters = schema.MapAttribute{
		Optional:      true,
		Sensitive:     true,
		ElementType:   settletypes.StringType[normalize.Masked]{},
		PlanModifiers: []planmodifier.Map{planmodifiers.UpdateHandlesMasks(), planmodifiers.AbsentIsZero()},
	}
)

// request never sends a mask, which the service would store in place of the secret.
// A plan holds one after an import under ignore_changes.
func (t template) request(ctx context.Context, diags *diag.Diagnostics) cloud.StackInput {
	in := cloud.StackInput{Name: t.Name.ValueString(), TemplateBody: t.Body.ValueString(), Parameters: map[string]cloud.Parameter{}}
	for key, value := range stringMap(ctx, t.Parameters, diags) {
		if (normalize.Masked{}).IsMask(value) {
			in.Parameters[key] = cloud.Parameter{UsePreviousValue: true}
		} else {
			in.Parameters[key] = cloud.Parameter{Value: value}
		}
	}
	return in
}

// refresh stores masks as they come. The server puts the secrets back.
func (t *template) refresh(ctx context.Context, client *cloud.Client, answer cloud.Stack, diags *diag.Diagnostics) {
	importing := t.Body.IsNull()
	managed, err := calls.ManagedParameters(client, answer, stringMap(ctx, t.Parameters, diags), importing)
	failed(diags, err)
	t.Parameters = mapValue(ctx, maskedParameters.ElementType, managed, diags)
	t.Name = types.StringValue(answer.Name)
	t.Body = settletypes.NewStringValue[normalize.CloudFormationTemplate](answer.TemplateBody)
}
