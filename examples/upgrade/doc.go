// Package upgrade tests one resource's state through three releases of a provider: SDKv2
// without the fixes, SDKv2 with them, and the framework. It also pins where the last two differ.
package upgrade
