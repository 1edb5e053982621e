// Package sdkv2 applies the rules of package normalize to resources written with
// terraform-plugin-sdk/v2.
//
//	in the schema     Suppress, Valid
//	in CustomizeDiff  ForceNewIfKnownChange, ResetOnRemoval
//	in Read           Reconcile
//	in Update         ToSend, ResetsToEmpty
//
// When Update fails, the SDK saves the planned values unless Update has called
// d.Partial(true). Call it before each error return: Read cannot correct a secret
// that the service masks, so a failed rotation would look done.
//
// The package imports no SDK, so it builds with whichever version a provider has.
// The SDK's types come as type parameters, which the compiler infers: the only one
// ever written is *schema.ResourceData, for [Suppress].
//
// A key is written as for d.Get: "name", or "block.0.name".
package sdkv2
