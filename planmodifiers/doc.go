// Package planmodifiers ends needless diffs and replacements. Each modifier is one value that
// fits the PlanModifiers of every kind of attribute and block, and a table of package
// settleserver.
//
// With settleserver in main, the modifiers are all that a resource needs. Without it, call
// [Settle] in ModifyPlan, [ToSend] in Update and, where a modifier asks for it, [Remember] last
// in Create and Update. Some modifiers need the answer of Read, and only work with the server.
//
// A mistake in the set-up, such as a path that names no attribute, is an error
// diagnostic in the resource's first plan.
package planmodifiers
