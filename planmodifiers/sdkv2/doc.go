// Package sdkv2 applies the rules of package normalize inside resources written with
// terraform-plugin-sdk/v2. If you can change main, prefer settleserver.Wrap5, which edits
// no resource and has fewer limits. Otherwise start in the schema:
//
//	DiffSuppressFunc: sdkv2.Suppress[*schema.ResourceData](normalize.DNSName{}),
//
// Each function has its place:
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
// The SDK's types come as type parameters, which the compiler infers. Where a signature
// has d D, pass the *schema.ResourceDiff or *schema.ResourceData that the SDK gave you.
// The only type ever written is *schema.ResourceData, for [Suppress].
//
// A key is written as for d.Get: "name", or "block.0.name".
package sdkv2
