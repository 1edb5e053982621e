package lifecycle

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// digestKey is where the hand-written digest is in private state.
const digestKey = "token_digest"

// handWritten is a modifier as a provider's author might write it.
type handWritten Feature

func (h handWritten) Description(context.Context) string         { return string(h) }
func (h handWritten) MarkdownDescription(context.Context) string { return string(h) }

func (h handWritten) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	switch Feature(h) {
	case ownDefault:
		if req.ConfigValue.IsNull() {
			resp.PlanValue = types.StringValue(fallback)
		}
	case fromPlan:
		planDerived(ctx, req.Plan.GetAttribute, req, resp)
	case fromConfig:
		planDerived(ctx, req.Config.GetAttribute, req, resp)
	default:
		h.planByDigest(ctx, req, resp)
	}
}

func planDerived(ctx context.Context, get func(context.Context, path.Path, any) diag.Diagnostics, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	var found attr.Value
	resp.Diagnostics.Append(get(ctx, req.Path.ParentPath().AtName(keyName), &found)...)
	if text, ok := found.(basetypes.StringValuable); ok && !found.IsNull() && !found.IsUnknown() {
		name, diags := text.ToStringValue(ctx)
		resp.Diagnostics.Append(diags...)
		resp.PlanValue = types.StringValue(derive(name.ValueString()))
	}
}

func (h handWritten) planByDigest(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	var token types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root(tokenName), &token)...)
	recorded, diags := req.Private.GetKey(ctx, digestKey)
	resp.Diagnostics.Append(diags...)
	digest := digestOf(token.ValueString())
	switch unchanged := string(recorded) == string(digest) || recorded == nil && token.IsNull(); {
	case token.IsUnknown():
		resp.PlanValue = types.StringUnknown()
		return
	case unchanged && !req.StateValue.IsNull():
		resp.PlanValue = req.StateValue
		return
	case Feature(h) == digestKnown:
		resp.PlanValue = types.StringValue(fmt.Sprintf("v%s", digest[1:9]))
	default:
		resp.PlanValue = types.StringUnknown()
	}
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, digestKey, digest)...)
}

// digestOf returns JSON, as private state demands.
func digestOf(token string) []byte {
	return []byte(strconv.Quote(fmt.Sprintf("%x", sha256.Sum256([]byte(token)))))
}
