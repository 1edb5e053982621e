// Package adapter translates between terraform-plugin-framework and the engine: schemas,
// paths, diagnostics, private state and other people's plan modifiers. Packages
// planmodifiers, types and settleserver share it. All reflection is in reflect.go.
package adapter
