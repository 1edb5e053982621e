package lifecycle

import (
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type anyOrderAnyCase = normalize.Unordered[normalize.CaseInsensitive]

// declaration returns the library's modifier for one of a's traits, or nil if it is not one.
func declaration(a *attribute, trait Feature) planmodifiers.Declaration {
	switch trait {
	case caseRule:
		if a.is(textList, textSet) {
			return planmodifiers.UseStateIfSatisfied(anyOrderAnyCase{})
		}
		return planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})
	case maskRule:
		return planmodifiers.UseStateIfSatisfied(normalize.Masked{})
	case handlesMasks:
		return planmodifiers.UpdateHandlesMasks()
	case replaceIfKnown:
		if a.is(notFromNull) {
			return planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull())
		}
		return planmodifiers.RequiresReplaceIfKnownChange()
	case reset:
		return planmodifiers.ResetOnRemoval()
	case byKey:
		return planmodifiers.UseStateByKey(keyName, followers(a)...)
	case unlessChanged:
		return planmodifiers.UseStateUnlessChanged(siblingPath(keyName))
	case onSecretChange:
		return planmodifiers.UnknownOnSecretChange(siblingPath(secretName))
	case resetToKnown:
		return planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs(a.whenAbsent()))
	case unknownPasses:
		return planmodifiers.UnknownDoesNotReplace()
	case byTwoKeys:
		return planmodifiers.UseStateByKeys([]string{keyName, typeName}, followers(a)...)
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
		return planmodifiers.CountsOnlyWhile(typeName, switchedOn)
	case filledWhileSet:
		return planmodifiers.FilledWhileSet(typeName)
	case ruleBy:
		return planmodifiers.RuleBy(typeName, map[string]normalize.Rule[string]{switchedOn: normalize.CaseInsensitive{}})
	case rounded:
		return planmodifiers.UseStateIfSatisfied(normalize.Float32{})
	case mergeDefaults:
		return planmodifiers.MergeDefaults(tagsName, defaultTagsName)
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

// table returns the declarations of a whole schema, for a server that is wrapped.
func table(root *attribute) settleserver.Resources {
	attributes := settleserver.Attributes{}
	for a := range root.all() {
		for _, trait := range a.traits {
			if declared := declaration(a, trait); declared != nil {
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
