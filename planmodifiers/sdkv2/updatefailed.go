package sdkv2

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// UpdateFailed is for each error return of Update, in place of d.Partial(true):
//
//	return diag.FromErr(errors.Join(err, sdkv2.UpdateFailed(d)))
//
// A request that fails may still have reached the service, and Read cannot tell for a
// secret. So state keeps the prior values, except that each secret which was to change
// becomes "****", or -1 if it is a number. The next plan then shows an update, whether the
// user tries again or goes back to the old secret.
//
// Secrets are the Sensitive attributes, the version of a write-only attribute if it is named
// as in password_wo_version, and the attributes in secretKeys. Name there any other string
// or number that Read cannot set.
//
// Its error names a wrong key, or a secret in a set: the SDK stores a set as planned,
// whatever Update does.
func UpdateFailed[D updatable[V], V rawValue[V, Y], Y rawType[Y]](d D, secretKeys ...string) error {
	root, hasRaw := changeOf(resource[V](d))
	if hasRaw && root.prior.null { // Terraform replaces what Create leaves unfinished
		return nil
	}
	d.Partial(true)
	if !hasRaw {
		return nil
	}
	walk := doubter{secretKeys: secretKeys}
	for _, key := range secretKeys {
		if _, err := root.at(key); err != nil {
			walk.errs = append(walk.errs, fmt.Errorf("UpdateFailed: %w", err))
		}
	}
	config := valueOf(d.GetRawConfig())
	stored := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(root.planned.members())) {
		if c := root.child(name); d.HasChange(name) || c.planned.unknown {
			prior, planned := d.GetChange(name)
			stored[name] = walk.attribute(place{change: c, config: config, schema: schemaOf(d)}, name, prior, planned)
		}
	}
	if walk.doubts {
		// Partial would discard what is set here.
		d.Partial(false)
		for name, value := range stored {
			walk.errs = append(walk.errs, d.Set(name, value))
		}
	}
	return errors.Join(walk.errs...)
}

// updatable is *schema.ResourceData.
type updatable[V any] interface {
	resource[V]
	Set(key string, value any) error
	Partial(on bool)
}
