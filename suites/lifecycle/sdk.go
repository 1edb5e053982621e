package lifecycle

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func serveSDK(w Way, root *attribute, s *service) plantest.Target {
	r := sdkResource{root, s, w.sdkCalls()}
	resource := &schema.Resource{
		Schema:        w.sdkChildren(root),
		CreateContext: withDiagnostics(r.create),
		ReadContext:   withDiagnostics(r.read),
		UpdateContext: withDiagnostics(r.update),
		DeleteContext: withDiagnostics(func(*schema.ResourceData) error { s.delete(); return nil }),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	delete(resource.Schema, idName) // The SDK adds it.
	// The SDK refuses an Update with nothing to update.
	resource.Schema["unused"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	if r.calls {
		resource.CustomizeDiff = r.customizeDiff
	}
	provider := &schema.Provider{
		Schema:       map[string]*schema.Schema{defaultTagsName: {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}},
		ResourcesMap: map[string]*schema.Resource{resourceName: resource},
	}
	server := provider.GRPCProvider()
	if w.server {
		server = settleserver.Wrap5(server, builder{w, s}.declarations(root))
	}
	return plantest.Target{Server5: server, ProviderConfig: providerConfig, TypeName: resourceName}
}

func withDiagnostics(f func(*schema.ResourceData) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics { return diag.FromErr(f(d)) }
}

// sdkResource sends what d.Get gives it, and stores the answer as it comes.
type sdkResource struct {
	root    *attribute
	service *service
	calls   bool // it also calls package sdkv2, as docs/sdkv2.md says
}

func (r sdkResource) create(d *schema.ResourceData) error {
	request, err := r.request(d)
	if err != nil {
		return err
	}
	err = r.service.create(request)
	if d.SetId(asText(r.service.held[idName])); err != nil {
		return err
	}
	return r.read(d)
}

func (r sdkResource) update(d *schema.ResourceData) error {
	request, err := r.request(d)
	if err == nil {
		keepUnchanged(r.root, request, func(a *attribute) bool { return d.HasChange(a.name) })
		err = r.service.update(request)
	}
	if err == nil {
		return r.read(d)
	}
	d.Partial(r.calls)
	return err
}

func (r sdkResource) read(d *schema.ResourceData) error {
	answer := toSDK(r.root, r.service.answer())
	var errs []error
	for _, a := range r.root.children {
		if a.name == idName || a.is(writeOnly, staysNull) {
			continue
		}
		if errs = append(errs, d.Set(a.name, answer[a.name])); r.calls && a.is(maskRule) {
			errs = append(errs, sdkv2.Reconcile(d, a.name, normalize.Masked{}))
		}
	}
	return errors.Join(errs...)
}

func (r sdkResource) request(d *schema.ResourceData) (object, error) {
	var errs []error
	planned := fromSDK(r.root, func(name string) value {
		switch a := r.root.child(name); {
		case name == idName:
			return d.Id()
		case r.calls && a.is(caseRule, maskRule) && a.is(text):
			toSend, err := textToSend(d, a)
			errs = append(errs, err)
			return toSend
		}
		return d.Get(name)
	})
	return request(r.root, planned, asObject(fromRaw(d.GetRawConfig()))), errors.Join(errs...)
}

func textToSend(d *schema.ResourceData, a *attribute) (string, error) {
	switch {
	case a.is(handlesMasks):
		return sdkv2.ToSend(d, a.name, normalize.Masked{}, sdkv2.UpdateHandlesMasks())
	case a.masked():
		return sdkv2.ToSend(d, a.name, normalize.Masked{})
	}
	return sdkv2.ToSend(d, a.name, normalize.CaseInsensitive{})
}

func (r sdkResource) customizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	var errs []error
	for _, a := range r.root.children {
		if a.is(resetToKnown) {
			errs = append(errs, sdkv2.ResetOnRemoval(d, a.name, func() (value, error) {
				// It must be spelled as Read stores it.
				return answerObject(r.root, object{a.name: a.whenAbsent()})[a.name], nil
			}))
		}
		if a.is(replaceIfKnown) {
			errs = append(errs, sdkv2.ForceNewIfKnownChange(d, a.name))
		}
	}
	return errors.Join(errs...)
}
