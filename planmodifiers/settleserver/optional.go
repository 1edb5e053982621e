package settleserver

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// terraform-plugin-go finds list resources, actions and state stores by type assertion, and
// answers for a server that has none. So a wrapper must have just those that its server has.

func wrap5(server tfprotov5.ProviderServer, c *core) tfprotov5.ProviderServer {
	type (
		lists   = tfprotov5.ListResourceServer
		actions = tfprotov5.ActionServer
	)
	c.connect(backend5{server})
	s := server5{server, c}
	l, hasLists := server.(lists)
	a, hasActions := server.(actions)
	switch {
	case hasLists && hasActions:
		return struct {
			server5
			lists
			actions
		}{s, l, a}
	case hasLists:
		return struct {
			server5
			lists
		}{s, l}
	case hasActions:
		return struct {
			server5
			actions
		}{s, a}
	}
	return s
}

type (
	lists6   = tfprotov6.ListResourceServer
	actions6 = tfprotov6.ActionServer
	stores6  = tfprotov6.StateStoreServer
)

func wrap6(server tfprotov6.ProviderServer, c *core) tfprotov6.ProviderServer {
	c.connect(backend6{server})
	s := server6{server, c}
	l, hasLists := server.(lists6)
	a, hasActions := server.(actions6)
	st, hasStores := server.(stores6)
	switch [3]bool{hasLists, hasActions, hasStores} {
	case [3]bool{true, true, true}:
		return struct {
			server6
			lists6
			actions6
			stores6
		}{s, l, a, st}
	case [3]bool{true, true, false}:
		return struct {
			server6
			lists6
			actions6
		}{s, l, a}
	case [3]bool{true, false, true}:
		return struct {
			server6
			lists6
			stores6
		}{s, l, st}
	case [3]bool{false, true, true}:
		return struct {
			server6
			actions6
			stores6
		}{s, a, st}
	case [3]bool{true, false, false}:
		return struct {
			server6
			lists6
		}{s, l}
	case [3]bool{false, true, false}:
		return struct {
			server6
			actions6
		}{s, a}
	case [3]bool{false, false, true}:
		return struct {
			server6
			stores6
		}{s, st}
	}
	return s
}
