// Package planmodifiers ends needless diffs and replacements. Each modifier is one value that
// fits the PlanModifiers of every kind of attribute and block, and a table of package
// settleserver. There are two ways in:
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
