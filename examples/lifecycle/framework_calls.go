package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// callingResource calls the library as docs/modifiers.md says.
type callingResource struct{ *plainResource }

func (r callingResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !r.root.is(withoutSettle) {
		planmodifiers.Settle(ctx, req, resp)
	}
}

func (r callingResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	toSend, diags := planmodifiers.ToSend(ctx, req.Config, req.Plan)
	if resp.Diagnostics.Append(diags...); diags.HasError() {
		return
	}
	r.service.create(r.request(toSend, tfsdk.Config(toSend), func(_ *attribute, _ path.Path, secret value) value { return secret }))
	store(&resp.State, completed(r.root, asObject(fromTerraform(req.Plan.Raw)), r.service.held))
	resp.Diagnostics.Append(r.recordDigest(ctx, req.Config, resp.Private)...)
	resp.Diagnostics.Append(planmodifiers.Remember(ctx, req.Config, resp.State, resp.Private)...)
}

func (r callingResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	toSend, diags := planmodifiers.ToSend(ctx, req.Config, req.Plan)
	if resp.Diagnostics.Append(diags...); diags.HasError() {
		return
	}
	request := r.request(toSend, tfsdk.Config(toSend), func(a *attribute, at path.Path, secret value) value {
		if a.name == tokenName {
			return secret
		}
		changed, diags := planmodifiers.SecretChanged(ctx, req.Config, req.Private, at)
		if resp.Diagnostics.Append(diags...); changed {
			return secret
		}
		return keep{}
	})
	if resp.Diagnostics.HasError() || !r.update(ctx, request, resp) {
		return
	}
	store(&resp.State, completed(r.root, asObject(fromTerraform(req.Plan.Raw)), r.service.held))
	resp.Diagnostics.Append(planmodifiers.Remember(ctx, req.Config, resp.State, resp.Private)...)
}

func (r callingResource) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	store(&resp.State, reconciled(r.root, asObject(fromTerraform(req.State.Raw)), r.service.answer()))
}

// completed returns the plan, with the service's own values. Those are in the order of the request.
func completed(parent *attribute, planned, held object) object {
	return parent.mapChildren(func(a *attribute) value {
		v := planned[a.name]
		switch {
		case isUnknown(v) || a.is(computed):
			return held[a.name]
		case a.nested():
			return a.mapElements(v, func(e element) object { return completed(a, e.object, a.elementAt(held[a.name], e.at)) })
		}
		return v
	})
}

// reconciled returns what Read stores for one object. The framework does the same for a semantic type.
func reconciled(parent *attribute, prior, answer object) object {
	return parent.mapChildren(func(a *attribute) value {
		old, v := prior[a.name], answer[a.name]
		switch {
		case v == nil:
			return nil
		case a.keyed():
			return normalize.ReconcileByKey(normalize.Exact{}, asList(old), asList(v),
				func(e value) string { return a.keyOf(asObject(e)) },
				func(prior, remote value) value { return reconciled(a, asObject(prior), asObject(remote)) })
		case a.nested():
			return a.mapElements(v, func(e element) object { return reconciled(a, a.pastOf(e, old), e.object) })
		case a.is(maskRule):
			return reconciledLeaf(normalize.Masked{}, old, v)
		case a.is(caseRule):
			return reconciledLeaf(normalize.CaseInsensitive{}, old, v)
		}
		return v
	})
}

// pastOf returns the prior element that an answered one stands for.
func (a *attribute) pastOf(e element, prior value) object {
	for _, old := range a.elements(prior) {
		if a.is(set) && format(a.meanings(old.object)) == format(a.meanings(e.object)) {
			return old.object
		}
	}
	return a.partner(e, prior)
}

func reconciledLeaf(rule normalize.Rule[string], prior, answer value) value {
	switch answer := answer.(type) {
	case []value:
		if prior != nil && (anyOrderAnyCase{}).Consistent(texts(prior), texts(answer)) {
			return prior
		}
		return answer
	case object:
		entries := object{}
		for key, entry := range normalize.ReconcileMap(rule, textEntries(prior), textEntries(answer)) {
			entries[key] = entry
		}
		return entries
	}
	return normalize.Reconcile(rule, asText(prior), asText(answer))
}

func texts(v value) []string {
	var all []string
	for _, member := range asList(v) {
		all = append(all, asText(member))
	}
	return all
}

func textEntries(v value) map[string]string {
	all := map[string]string{}
	for key, entry := range asObject(v) {
		all[key] = asText(entry)
	}
	return all
}
