// Package normalize holds rules that say when what a service holds is what the
// user asked for. It imports no Terraform package: the types, planmodifiers and
// sdkv2 packages apply its rules.
//
// Start with [Rule], which states the laws that every rule obeys. A difference
// is "accepted on read" where it is Consistent and not Satisfied: a refresh ignores it,
// and an edit of the configuration shows it.
package normalize
