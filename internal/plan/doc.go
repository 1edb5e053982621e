// Package plan makes the plan of one resource, around the provider's own. Only package
// settleserver calls it. It lays the configuration (Want) beside state (Have), and then runs
// a loop:
//
//  1. Decide (decide.go): what happens at each site, and why.
//  2. Show (show.go): what the provider is given. Where state satisfies the configuration, the
//     provider sees state on both sides, and so no change.
//  3. The provider plans.
//  4. Take (take.go): lay the same decisions over the provider's plan. spelling.go chooses between
//     the prior spelling and the configured one.
//
// Taking may learn something that the decisions should have had: that a trigger changes, that
// the provider's own suppressor hides an edit, or that we brought the only change and the
// provider must make its computed values unknown. The loop (negotiate.go) then runs again.
// Nothing learned is ever taken back, so it ends.
//
// After the loop come the replacements (spare.go, replace.go) and the records for the apply (pending.go).
//
// Words: a site is "open" if the configuration leaves it to the provider. It is "settled" if state
// satisfies it in another spelling. A settled value is "restated" if it is planned in the
// configured spelling all the same. A "replace path" asks Terraform for a replacement.
package plan
