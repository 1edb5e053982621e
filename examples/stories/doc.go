// Package stories holds only tests. Each tells one story about the example resources,
// once, and runs it on every engine against the framework resource and its SDKv2 twin.
package stories
