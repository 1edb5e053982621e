package lifecycle

import (
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

type anyOrderAnyCase = normalize.Unordered[normalize.CaseInsensitive]

// declaration returns the library's modifier for one of a's traits, or nil if it is not one.
func declaration(a *attribute, trait Feature) planmodifier.Describer {
	switch trait {
	case caseRule:
		if a.is(textList, textSet) {
			return planmodifiers.UseStateIfSatisfied(anyOrderAnyCase{})
		}
		return planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})
	case maskRule:
		return planmodifiers.UseStateIfSatisfied(normalize.Masked{})
	case replaceIfKnown:
		return planmodifiers.RequiresReplaceIfKnownChange()
	case reset:
		return planmodifiers.ResetOnRemoval()
	case byKey:
		return planmodifiers.UseStateByKey(keyName, followers(a)...)
	case unlessChanged:
		return planmodifiers.UseStateUnlessChanged(siblingPath(keyName))
	case onSecretChange:
		return planmodifiers.UnknownOnSecretChange(siblingPath(secretName))
	}
	return nil
}

func siblingPath(name string) path.Expression { return path.MatchRelative().AtParent().AtName(name) }

// followers returns the computed attributes that follow a's key.
func followers(a *attribute) []string {
	if a.child(idName) == nil {
		return nil
	}
	return []string{idName}
}
