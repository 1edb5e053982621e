// Package adopting runs the recipes of docs/adopting.md on a small provider, "acme", with
// terraform-plugin-testing. Each test has a twin without the recipe, which must fail.
package adopting
