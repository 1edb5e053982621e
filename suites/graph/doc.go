// Package graph tests the server's four promises, in the files named state, update, harm and guess.
// Many of its stories have more than one resource, since dependents, outputs and other workspaces
// read what the server plans and stores.
package graph
