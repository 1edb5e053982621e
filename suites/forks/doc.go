// Package forks tests how a provider or a fork takes in the library. The tests that install it
// need the network and a second Go, so they have the build tag install, and .ci/versions runs them.
package forks
