// Package lifecycle tests the library against a model of a service.
//
// A [Story] is a schema and a few steps. [Generate] makes one from a seed. [Run] serves the
// schema in one of the [Ways], over a fake service that respells, reorders and masks, and
// after each step compares the plan with what that service really holds. The judge_*.go files
// check what a dependent would read, what an update changed, and what the same step does to the
// bare provider. [Shrink] cuts a story that breaks a promise down to a few lines, which [Parse] reads back:
//
//	way server
//	schema
//	  id string computed use-state
//	  rule set block by-key
//	    name string required
//	    protocol string optional case-rule replace-if-known
//	apply {rule: [{name: web, protocol: tcp}]}
//	import
//	apply fail-after ignore=rule {rule: [{name: web, protocol: !unknown TCP}]}
//
// Each attribute has a name, a kind, a mode and traits: feature.go explains those words.
// The stories in testdata once broke a promise. To search for more, or replay one:
//
//	go run ./cmd/lifecycle -way server -n 30000
//	go run ./cmd/lifecycle -v -cli terraform lifecycle/testdata/reset-replaces.story
//
// The package uses the library as a provider would. It shares no code with the engine,
// since an oracle that did would prove nothing.
package lifecycle
