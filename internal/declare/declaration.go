package declare

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Declaration is a rule or a modifier, as the engine takes it. Package planmodifiers says
// what each means to a provider's author.
type Declaration struct {
	Name, Description string

	// structural: it concerns other attributes too, so a [Chooser] cannot return it.
	structural bool
	// bind checks the declaration against its place in the schema, and notes it in b.
	bind func(sc *Schema, n *shape.Node, b *Behavior) error
}

// also returns d with one more step in its binding.
func (d Declaration) also(step func(*shape.Node, *Behavior) error) Declaration {
	bind := d.bind
	d.bind = func(sc *Schema, n *shape.Node, b *Behavior) error { return errors.Join(bind(sc, n, b), step(n, b)) }
	return d
}

// onStored is a declaration about a value that state holds.
func onStored(name, description string, set func(n *shape.Node, b *Behavior) error) Declaration {
	return Declaration{Name: name, Description: description, bind: func(_ *Schema, n *shape.Node, b *Behavior) error {
		if n.WriteOnly {
			return shape.ErrWriteOnly
		}
		return set(n, b)
	}}
}

const ruleName = "UseStateIfSatisfied"

func isRule(d Declaration) bool { return d.Name == ruleName }

// Rule compares an attribute by rule.
func Rule(rule semantic.Rule) Declaration {
	return Declaration{
		Name: ruleName, Description: "Another spelling of the same value is not a change.",
		bind: func(_ *Schema, n *shape.Node, _ *Behavior) error { return n.SetRule(rule) },
	}
}

// TypeRule is [Rule] for one that comes with the attribute's type.
func TypeRule(typ string, rule semantic.Rule) Declaration {
	return Declaration{Name: typ, bind: Rule(rule).bind}
}

// Replace replaces the resource for a certain change, and for nothing else.
type Replace struct {
	// Condition may be nil. It returns what went wrong as diagnostics.
	Condition func(ctx context.Context, root *shape.Node, prior, planned tftypes.Value) (bool, []message.Diagnostic)
	// NullIsEmpty and NotFromNull make those changes updates.
	NullIsEmpty, NotFromNull bool
}

// Declaration returns r as one.
func (r Replace) Declaration() Declaration {
	return onStored("RequiresReplaceIfKnownChange", "A value that is known to differ replaces the resource.", func(n *shape.Node, b *Behavior) error {
		if b.Replace = &r; n == n.Original {
			declareThroughout(n)
		}
		return nil
	})
}

// UnknownDoesNotReplace takes away a replacement that the provider asks for because of an unknown.
func UnknownDoesNotReplace() Declaration {
	return onStored("UnknownDoesNotReplace", "A value that is not known yet does not replace the resource.", func(_ *shape.Node, b *Behavior) error {
		b.UnknownDoesNotReplace = true
		return nil
	})
}

// UnknownReplaces replaces the resource for a configured value that is not known yet.
func UnknownReplaces() Declaration {
	return onStored("UnknownReplaces", "A value that is not known yet replaces the resource.", func(_ *shape.Node, b *Behavior) error {
		b.UnknownReplaces = true
		return nil
	})
}

// ShowSuppressedChange plans a change that the provider's own suppressor hides.
func ShowSuppressedChange() Declaration {
	return onStored("ShowSuppressedChange", "Every change of the value is planned.", func(_ *shape.Node, b *Behavior) error {
		b.ShowSuppressed = true
		return nil
	})
}

// IgnoreAnswer makes a read keep the value last applied.
func IgnoreAnswer() Declaration {
	return onStored("IgnoreAnswer", "A change made outside Terraform is not detected.", ignoreAnswer)
}

func ignoreAnswer(n *shape.Node, b *Behavior) error {
	if b.IgnoreAnswer, n.Loose = true, true; n == n.Original {
		declareThroughout(n) // A failed update leaves its doubt in the parts.
	}
	return nil
}

// OnlyAtCreation is [IgnoreAnswer] for an argument that an import cannot recover.
func OnlyAtCreation() Declaration {
	return onStored("OnlyAtCreation", "The value counts only when the resource is created.", func(n *shape.Node, b *Behavior) error {
		b.OnlyAtCreation = true
		return ignoreAnswer(n, b)
	})
}

// ManagedKeysOnly makes a read keep only the keys of a map that were applied.
func ManagedKeysOnly() Declaration {
	return onStored("ManagedKeysOnly", "Keys that are not configured are left alone.", func(n *shape.Node, b *Behavior) error {
		if !n.Type.Is(tftypes.Map{}) {
			return errors.New("the attribute must be a map")
		}
		b.ManagedKeys, n.Loose = true, true
		return nil
	})
}

// UpdateHandlesMasks lets a mask reach the provider's Update.
func UpdateHandlesMasks() Declaration {
	return Declaration{
		Name: "UpdateHandlesMasks", Description: "A secret that state does not know is left as it is.",
		bind: func(_ *Schema, _ *shape.Node, b *Behavior) error {
			b.HandlesMasks = true
			return nil
		},
	}
}

// UnlessChanged holds a computed attribute until one of triggers changes.
func UnlessChanged(triggers []shape.Path) Declaration {
	return Declaration{
		Name: "UseStateUnlessChanged", Description: fmt.Sprintf("The value stays the same unless one of %s changes.", triggers), structural: true,
		bind: func(sc *Schema, n *shape.Node, b *Behavior) error {
			resolved, err := n.ResolveTriggers(triggers)
			if err != nil {
				return err
			}
			for _, trigger := range resolved {
				declareThroughout(trigger)
			}
			b.Triggers, sc.HasTriggers = append(b.Triggers, triggers...), true
			return nil
		},
	}
}
