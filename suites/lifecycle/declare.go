package lifecycle

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type anyOrderAnyCase = normalize.Unordered[normalize.CaseInsensitive]

var referenceRule = normalize.Reference{Prefix: referencePrefix, AnswerPrefix: foundPrefix}

// declaration returns the library's modifier for one of a's traits, or nil if it is not one.
func (b builder) declaration(a *attribute, trait Feature) planmodifiers.Declaration {
	declared := b.modifierFor(a, trait)
	if !a.looksUp(trait) {
		return declared
	}
	return planmodifiers.From(func(context.Context, planmodifiers.Scope) (planmodifiers.Declaration, error) {
		if err := b.service.lookUp(); err != nil {
			return nil, err
		}
		return declared, nil
	})
}

// looksUp reports whether trait is the one that a takes from From.
func (a *attribute) looksUp(trait Feature) bool {
	first := slices.IndexFunc(lookUpTraits, func(f Feature) bool { return a.is(f) })
	return a.is(lookedUp) && first >= 0 && lookUpTraits[first] == trait
}

func (b builder) modifierFor(a *attribute, trait Feature) planmodifiers.Declaration {
	switch trait {
	case caseRule:
		if a.is(textList, textSet) {
			return planmodifiers.UseStateIfSatisfied(anyOrderAnyCase{})
		}
		return planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})
	case maskRule:
		return planmodifiers.UseStateIfSatisfied(normalize.Masked{})
	case handlesMasks:
		if b.server {
			return planmodifiers.UpdateHandlesMasks()
		}
	case replaceIfKnown:
		return planmodifiers.RequiresReplaceIfKnownChange(replaceOptions(a)...)
	case reset:
		return planmodifiers.ResetOnRemoval()
	case byKey:
		return planmodifiers.UseStateByKey(keyName, b.followers(a)...)
	case unlessChanged:
		return planmodifiers.UseStateUnlessChanged(siblingPath(keyName))
	case onSecretChange:
		return planmodifiers.UnknownOnSecretChange(siblingPath(secretName))
	case resetToKnown:
		return planmodifiers.ResetOnRemoval(resetOptions(a)...)
	case unknownPasses:
		return planmodifiers.UnknownDoesNotReplace()
	case byTwoKeys:
		return planmodifiers.UseStateByKeys([]string{keyName, typeName}, b.followers(a)...)
	case secretReplaces:
		return planmodifiers.RequiresReplaceOnSecretChange()
	case absentIs:
		return planmodifiers.AbsentIs(a.likeAbsent())
	case absentIsZero:
		return planmodifiers.AbsentIsZero()
	case ignoreAnswer:
		return planmodifiers.IgnoreAnswer()
	case managedKeys:
		return planmodifiers.ManagedKeysOnly()
	case onlyAtCreation:
		return planmodifiers.OnlyAtCreation()
	case countsOnlyWhile:
		if a.is(unlessOff) {
			return planmodifiers.CountsUnless(a.conditionName(), switchedOff)
		}
		return planmodifiers.CountsOnlyWhile(a.conditionName(), switchedOn)
	case managedElements:
		return planmodifiers.ManagedElementsOnly()
	case serviceAdds:
		if a.nested() {
			return planmodifiers.ServiceAdds(object{keyName: implied})
		}
		return planmodifiers.ServiceAdds(a.word(implied))
	case answeredIn:
		return planmodifiers.AnsweredIn(twinName)
	case unknownReplaces:
		return planmodifiers.UnknownReplaces()
	case filledWhileSet:
		return planmodifiers.FilledWhileSet(a.conditionName())
	case ruleBy:
		return planmodifiers.RuleBy(typeName, map[string]normalize.Rule[string]{switchedOn: normalize.CaseInsensitive{}})
	case rounded:
		return planmodifiers.UseStateIfSatisfied(normalize.Float32{})
	case reference:
		return planmodifiers.UseStateIfSatisfied(referenceRule)
	case atLeast:
		return planmodifiers.UseStateIfSatisfied(normalize.AtLeast{})
	case suppressed:
		return planmodifiers.ShowSuppressedChange()
	case mergeDefaults:
		return planmodifiers.MergeDefaults(tagsName, defaultTagsName)
	}
	return nil
}

func resetOptions(a *attribute) []planmodifiers.ResetOption {
	options := []planmodifiers.ResetOption{planmodifiers.DefaultIs(a.whenAbsent())}
	if a.is(defaultFrom) {
		options[0] = planmodifiers.DefaultFrom(siblingPath(standardName))
	}
	if a.is(unlessElsewhere) {
		options = append(options, planmodifiers.ManagedElsewhereIf(siblingPath(elsewhereName)))
	}
	return options
}

func replaceOptions(a *attribute) []planmodifiers.ReplaceOption {
	var options []planmodifiers.ReplaceOption
	if a.is(notFromNull) {
		options = append(options, planmodifiers.NotFromNull())
	}
	if a.is(nullIsEmpty) {
		options = append(options, planmodifiers.NullEqualsEmpty())
	}
	if a.is(onlyIfOn) {
		options = append(options, planmodifiers.OnlyIf(func(_ context.Context, state tfsdk.State, _ tfsdk.Plan) (bool, diag.Diagnostics) {
			return asObject(fromTerraform(state.Raw))[typeName] == switchedOn, nil
		}))
	}
	return options
}

func siblingPath(name string) path.Expression { return path.MatchRelative().AtParent().AtName(name) }

// followers returns the computed attributes that follow a's key. On SDKv2 none can.
func (b builder) followers(a *attribute) []string {
	if b.sdk || a.child(idName) == nil {
		return nil
	}
	return []string{idName}
}

// declarations returns the table of a whole schema, for a server that is wrapped.
func (b builder) declarations(root *attribute) settleserver.Resources {
	attributes := settleserver.Attributes{}
	for a := range root.all() {
		for _, trait := range a.traits {
			if declared := b.declaration(a, trait); declared != nil {
				attributes[a.tablePath()] = append(attributes[a.tablePath()], declared)
			}
		}
	}
	return settleserver.Resources{resourceName: attributes}
}

func (a *attribute) tablePath() string {
	switch {
	case a.topLevel():
		return a.name
	case a.parent.is(single):
		return a.parent.tablePath() + "." + a.name
	}
	return a.parent.tablePath() + "[*]." + a.name
}
