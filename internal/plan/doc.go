// Package plan is the engine: each behaviour of the library, once. It knows nothing of the
// plugin framework or of the protocol. Only package settleserver calls it.
//
// A [Schema] is a resource's tree of nodes with what was declared on them (declare.go). A
// [Call] is one call of Terraform's on one resource. It runs one of these passes, each of
// which lays two values side by side:
//
//	pass      Want           Have      result                   file
//	plan      configuration  state     the plan                 planner.go
//	send      configuration  plan      what the provider sends  send.go
//	answer    state or plan  answer    what state stores        answer.go
//	remember  configuration  new state the records              remember.go
//
// The plan pass is a loop of three steps:
//
//  1. View (view.go): decide what the provider is shown. Where state satisfies the
//     configuration it sees the state, and so no change.
//  2. The provider plans.
//  3. Compose (compose.go): lay our own decisions over the provider's plan.
//
// Composing may learn something that the view should have had: that a trigger changes, or
// that we brought the only change and the provider must make its computed values unknown.
// The loop then runs again. Nothing learned is ever taken back, so it ends.
//
// Words: a site is "open" if the configuration leaves it to the provider. It is "settled" if
// state satisfies it in another spelling, "forced" if a modifier insists on a value, and
// "held" if a modifier keeps its prior value. A plan is "changing" once it is known not to be
// empty. A "mark" asks Terraform for a replacement.
package plan
