// Package upgrade tests one resource's state through three releases of a provider: SDKv2
// without the fixes, SDKv2 with them (in the resources or in a table), and the framework.
// It also pins where package sdkv2 and the framework differ.
package upgrade
