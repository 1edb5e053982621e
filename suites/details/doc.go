// Package details tests the private details of HashiCorp's modules that the library relies on and
// that no story would show to have changed. docs/adopting.md lists them all.
package details
