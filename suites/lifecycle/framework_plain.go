package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfsettle/tfsettle/normalize"
)

// carefulResource is for a provider with no server. Create and Update store the plan, since
// Terraform refuses another spelling. In the way "plain", Read also keeps what its rules accept.
type carefulResource struct{ *rawResource }

func (r carefulResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.create(ctx, req, resp)
	store(&resp.State, completed(r.root, asObject(fromTerraform(req.Plan.Raw)), r.service.held))
}

func (r carefulResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if r.update(ctx, req, resp) {
		store(&resp.State, completed(r.root, asObject(fromTerraform(req.Plan.Raw)), r.service.held))
	}
}

func (r carefulResource) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	answer := r.service.answer()
	if r.way.plain() {
		answer = reconciled(r.root, asObject(fromTerraform(req.State.Raw)), answer)
	}
	store(&resp.State, answer)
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
		case v == nil || old == nil:
		case a.nested():
			return a.mapElements(v, func(e element) object { return reconciled(a, a.elementAt(old, e.at), e.object) })
		case a.is(maskRule):
			return reconciledLeaf(normalize.Masked{}, old, v)
		case a.is(caseRule):
			return reconciledLeaf(normalize.CaseInsensitive{}, old, v)
		case a.is(rounded):
			return reconciledLeaf(normalize.Float32{}, old, v)
		case a.is(reference):
			return reconciledLeaf(referenceRule, old, v)
		}
		return v
	})
}

func reconciledLeaf(rule normalize.Rule[string], prior, answer value) value {
	switch answer := answer.(type) {
	case []value:
		if (anyOrderAnyCase{}).Consistent(texts(prior), texts(answer)) {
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

func textEntries(v value) map[string]string {
	all := map[string]string{}
	for key, entry := range asObject(v) {
		all[key] = asText(entry)
	}
	return all
}
