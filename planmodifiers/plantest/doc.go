// Package plantest runs a resource's whole life cycle inside go test, with no
// Terraform binary.
//
//	h := plantest.New(t, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, fakeClient))
//	h.Check(plantest.Promise{
//		Config:   plantest.Values{"name": "Example.com"},
//		Same:     []plantest.Values{{"name": "example.com."}},
//		Replaces: []plantest.Values{{"name": "example.org"}},
//	})
//
// A [Harness] drives a real provider server in process and makes the calls that
// Terraform would make: it validates, refreshes, plans, plans again once unknown
// values are known, and applies. It carries state and private state from step to
// step, and fails where Terraform would. It serves any provider's resources, whether
// or not they use the rest of this library.
//
// Start with [Served], [Resource] or a [Target] of your own, and with [Harness.Check].
// [NoRefresh], [IgnoreChanges], [MarkSensitive] and [Meanwhile] vary a step.
package plantest
