// Package planmodifiers ends needless diffs and replacements in resources written
// with terraform-plugin-framework.
//
// Call [Settle] first in ModifyPlan and, where a modifier asks for it, [Remember]
// last in Create and Update. Each attribute modifier is one value that fits the
// PlanModifiers of every kind of attribute and block.
//
// A mistake in the set-up, such as a path that names no attribute, is an error
// diagnostic in the resource's first plan.
package planmodifiers

// How the files fit together: a node describes a place in the schema, and a site a
// place in one plan, with its configured and prior values paired. A planner walks the
// sites as the framework would. Each modifier is a behavior, written once over sites,
// and runs the same way whether the framework or Settle calls it.
