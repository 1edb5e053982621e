// Package sdkv2 applies the rules of package normalize to resources written with
// terraform-plugin-sdk/v2.
//
//	in the schema     Suppress, Valid
//	in CustomizeDiff  ForceNewIfKnownChange, ResetOnRemoval
//	in Read           Reconcile
//	in Update         ToSend, ResetsToEmpty
//
// Call d.Partial(true) before each error return of Update. Read cannot correct a secret
// that the service masks, so without it a failed rotation would look done.
//
// The package imports no SDK, so it builds with whichever version a provider has.
// The SDK's types come as type parameters, which the compiler infers: the only one
// ever written is *schema.ResourceData, for [Suppress].
//
// A key is written as for d.Get: "name", or "block.0.name".
package sdkv2
