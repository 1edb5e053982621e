// Package normalize holds rules that say when what a service holds is what the
// user asked for. It imports no Terraform package: the types, planmodifiers and
// sdkv2 packages apply its rules.
//
// Start with [Rule], which states the laws that every rule obeys.
package normalize
