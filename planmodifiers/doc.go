// Package planmodifiers ends needless diffs and replacements. Each modifier is one value that
// fits the PlanModifiers of every kind of attribute and block, and a table of package settleserver:
//
//	"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{
//		planmodifiers.UseStateIfSatisfied(normalize.DNSName{}),
//		planmodifiers.RequiresReplaceIfKnownChange(),
//	}}
//
// Pick one by what goes wrong:
//
//   - The service respells or masks a value: [UseStateIfSatisfied], [RuleBy], [UpdateHandlesMasks].
//   - It fills in what was left out: [AbsentIs], [AbsentIsZero], [FilledWhileSet], [MergeDefaults].
//   - It does not return a value, or not always: [IgnoreAnswer], [OnlyAtCreation], [AnsweredIn],
//     [CountsOnlyWhile], [CountsUnless].
//   - Others add to a collection: [ManagedKeysOnly], [ManagedElementsOnly], [ServiceAdds].
//   - A plan replaces for no good reason: [RequiresReplaceIfKnownChange], [UnknownDoesNotReplace].
//   - Computed values are "known after apply" too often: [UseStateUnlessChanged], [UseStateByKey].
//   - A change plans nothing: [ResetOnRemoval], [UnknownOnSecretChange], [ShowSuppressedChange].
//   - An apply stops because an unknown value needed a replacement: [UnknownReplaces].
//   - The choice depends on the account or on another value: [From].
//
// There are two ways in:
//
//   - With settleserver in main, every modifier works at every depth. Inside a list or set,
//     a few need [UseStateByKey].
//   - On any other provider, [UseStateIfSatisfied], [RequiresReplaceIfKnownChange] and
//     [UseStateUnlessChanged] work as stock modifiers do, outside sets. That is the only way
//     under Pulumi's bridge and upjet, which bypass main.
//
// A mistake in the set-up, such as a path that names no attribute or a modifier that needs the
// server, is an error diagnostic in the resource's first plan.
package planmodifiers
