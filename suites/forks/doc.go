// Package forks tests the two ways in which a provider's fork takes in the library: as a
// vendored module, and as copied folders.
package forks
