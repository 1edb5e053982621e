package planmodifiers

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"weak"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// session is a configuration and a state, paired under their schema.
type session struct {
	root *site
	// diags holds the mistakes in the set-up. With one, root must not be used.
	diags diag.Diagnostics
	// edits holds the top-level attributes whose plan is already decided.
	edits map[string]tftypes.Value
	// forces: some modifier can bring a change that the configuration does not show.
	forces bool
	// frameworkMarked, once known: the framework made the computed values unknown.
	frameworkMarked *bool
	// unsettled, once needed, is the plan that the framework showed to the modifiers.
	unsettled *tftypes.Value
	// circular counts the times that a trigger led back to itself.
	circular int
	triggers map[trigger]bool
	records  *records
}

func newSession(ctx context.Context, config tfsdk.Config, state tftypes.Value, options []Option) *session {
	s := &session{records: new(records), triggers: map[trigger]bool{}}
	if config.Schema == nil || config.Raw.Type() == nil {
		s.diags.AddError(setUpMistake, "The request has no configuration. To test a resource, use plantest, which makes whole requests.")
		return s
	}
	schema := newSchemaNode(config)
	report := func(subject string, err error) {
		s.diags.AddError(setUpMistake, fmt.Sprintf("%s: %v. Please report this to the provider's developers.", subject, err))
	}
	schema.walk(func(n *node) {
		if n.ruleFromType && n.rule.Masks() && n.insideSet() {
			report(n.String(), errMaskInSet)
		}
		for _, modifier := range n.modifiers {
			if ours, ok := modifier.(behavior); ok {
				if err := ours.bind(ctx, n); err != nil {
					report(ours.name()+" on "+n.String(), err)
				}
			}
		}
		if _, ok := modifierOf[forcer](n); ok {
			s.forces = true
		}
	})
	for _, option := range options {
		if err := option.bind(schema); err != nil {
			report("WithRule", err)
		}
	}
	schema.walk(func(n *node) {
		n.summarize()
		if m, ok := modifierOf[replaceIfKnownChange](n); ok && n.inside((*node).isKeyed) {
			// Terraform drops a mark by position; only Settle can move it to the collection.
			probe.Note(ctx, probe.NeedsSettle, func() string { return m.name() + " on " + n.String() })
		}
	})
	desired := schema.withDefaults(ctx, path.Empty(), config.Raw, &s.diags)
	s.root = &site{node: schema, config: config.Raw, desired: desired, prior: state, positional: state}
	return s
}

const setUpMistake = "Mistake in the provider's use of tfsettle"

var errMaskInSet = errors.New("a type that accepts masks cannot be inside a set, where the framework would pair a mask " +
	"with another element's secret. Use a map, or a plain string that Read restores with normalize.ReconcileByKey")

// sessions holds the session of each plan in progress. The framework calls modifiers one
// at a time and gives them nowhere to keep anything, so each call would otherwise pair
// all elements and digest all secrets again.
var sessions sync.Map

// sharedSession returns the session of the plan that private belongs to. The framework
// makes one such object for each plan, and the entry goes when that object does.
func sharedSession[D any](ctx context.Context, private *D, config tfsdk.Config, state tfsdk.State) *session {
	if private == nil {
		return newSession(ctx, config, state.Raw, nil)
	}
	key := weak.Make(private)
	stored, seen := sessions.Load(key)
	if s, ok := stored.(*session); ok && s.root != nil && sameObject(s.root.config, config.Raw) && sameObject(s.root.prior, state.Raw) {
		return s
	}
	if !seen {
		runtime.AddCleanup(private, func(key weak.Pointer[D]) { sessions.Delete(key) }, key)
	}
	s := newSession(ctx, config, state.Raw, nil)
	sessions.Store(key, s)
	return s
}

// sameObject reports whether a and b share their memory, or are both null.
func sameObject(a, b tftypes.Value) bool {
	return reflect.ValueOf(tfvalue.Fields(a)).Pointer() == reflect.ValueOf(tfvalue.Fields(b)).Pointer()
}
