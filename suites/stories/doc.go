// Package stories holds only tests. Each tells one story about the example resources,
// once, and runs it on every engine against the framework resource and its SDKv2 twin.
// The stories without the server run against the stock resources, with declarations added.
package stories
