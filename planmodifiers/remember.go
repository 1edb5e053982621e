package planmodifiers

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// PrivateState is the Private field of the framework's requests and responses.
type PrivateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// Remember belongs on the last line of Create and Update, in a resource that uses
// [ResetOnRemoval] or [UnknownOnSecretChange]:
//
//	resp.Diagnostics.Append(planmodifiers.Remember(ctx, req.Config, resp.State, resp.Private)...)
//
// It records in private state which attributes are configured, and a digest of each
// secret. Do not reach it when the call to the service has failed: the old record is
// what makes the next plan try again.
func Remember(ctx context.Context, config tfsdk.Config, state tfsdk.State, private PrivateState) diag.Diagnostics {
	probe.Note(ctx, probe.Remembered, func() string { return "Remember" })
	session := newSession(ctx, config, state.Raw, nil)
	diags := session.diags
	if private == nil {
		diags.AddError(setUpMistake, "Remember needs the Private field of the response.")
	}
	if diags.HasError() {
		return diags
	}

	var resets []*site
	secrets := map[string]secretRecord{}
	session.root.walkSites(func(s *site) {
		if s.resets {
			resets = append(resets, s)
		}
		if !s.watched {
			return
		}
		// Under ignore_changes no plan sees the secret, and a record would read as its removal.
		if !s.config.IsNull() && !wasUnseen(ctx, private, s) {
			record, err := newSecretRecord(s.config)
			if err != nil {
				diags.AddError("Cannot digest "+s.String(), err.Error())
			}
			for _, address := range s.addresses() {
				secrets[address] = record
			}
		}
		diags.Append(private.SetKey(ctx, unseenKey(s), nil)...)
	})
	configured := configuredAddresses(resets)
	diags.Append(store(ctx, private, configuredKey, configured, len(configured))...)
	diags.Append(store(ctx, private, secretsKey, secrets, len(secrets))...)
	return diags
}

func (s *site) walkSites(visit func(*site)) {
	visit(s)
	if !s.nested {
		return
	}
	for name := range s.fields {
		s.field(name).walkSites(visit)
	}
	if s.element == nil {
		return
	}
	for key := range tfvalue.Fields(s.config) {
		s.field(key).walkSites(visit)
	}
	for _, item := range s.pairedItems() {
		item.walkSites(visit)
	}
}

func configuredAddresses(resets []*site) []string {
	leftOut, configured := map[string]bool{}, map[string]bool{}
	for _, s := range resets {
		if s.config.IsNull() {
			for _, address := range s.addresses() {
				leftOut[address] = true
			}
		}
	}
	for _, s := range resets {
		if !s.config.IsNull() {
			for _, address := range s.addresses() {
				if leftOut[address] { // Two elements that only computed attributes tell apart.
					address = s.narrowed(address)
				}
				configured[address] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(configured))
}
