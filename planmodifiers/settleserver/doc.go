// Package settleserver gives a provider all of the library by one line in main. It stands
// around the provider's server, and so runs first and last in every call.
//
// For a framework provider, [Serve], [NewProtocol5] and [NewProtocol6] stand in for
// providerserver's, and read our types and modifiers from the schemas:
//
//	err := settleserver.Serve(ctx, provider.New, providerserver.ServeOpts{Address: address})
//
// For any other server, [Wrap5] and [Wrap6] take them from a table:
//
//	server := settleserver.Wrap5(provider.GRPCProvider(), settleserver.Resources{
//		"example_zone": {"name": {planmodifiers.UseStateIfSatisfied(normalize.DNSName{})}},
//	})
//
// Give acceptance tests the same server, and call [Check5] or [Check6] in a test to find every
// mistake in the set-up.
//
// A resource then stores the service's answer as it comes, and builds its requests from the
// plan. A resource with nothing declared, and every other kind of call, passes through untouched.
//
// The server puts no invented value into state. After a failed update it keeps the old values,
// and has the next update send again what no read can confirm. It calls Read just before an
// update that might undo what others have added, and does not call Update at all for a plan
// that only respells state.
package settleserver

// Each call that we act on has a file: configure.go, arrive.go, read.go, plan.go, apply.go and
// destroy.go. They are written once, on the types in messages.go. protocol5.go and protocol6.go only
// translate, and forward the rest.

//go:generate sh -c "sed -E -f protocol5.sed protocol6.go > protocol5.go"
