package iam

import (
	"net/netip"
	"strings"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

func (f *folder) condition(condition *document.Node) {
	if !isObject(condition) {
		return
	}
	blocks := condition.Items()
	for i := range blocks {
		block := &blocks[i]
		if !isObject(block) {
			continue
		}
		respell := verbatim
		switch operator := baseOperator(block.Name()); {
		case operator == "IpAddress", operator == "NotIpAddress":
			respell = withoutHostPrefix
		case strings.HasPrefix(operator, "String"), strings.HasPrefix(operator, "Arn"):
			respell = f.lowerVariables
		}
		keys := block.Items()
		for k := range keys {
			f.values(&keys[k], respell)
		}
		f.rename(block, f.lower)
	}
	f.rename(condition, likeOperator)
}

// rename renames an object's members, unless two would then share a name: each is a condition of its own.
func (f *folder) rename(object *document.Node, rename func(string) string) {
	members := object.Items()
	if len(members) > 1 {
		members = f.List(members...)
	}
	for i := range members {
		members[i] = document.Named(rename(members[i].Name()), members[i])
	}
	if len(members) > 1 {
		if sorted, repeated := f.Members(members); repeated < 0 {
			object.Set(document.Container(document.Object, sorted))
		}
	}
}

// baseOperator returns an operator without its set prefix and its IfExists.
func baseOperator(operator string) string {
	return strings.TrimSuffix(operator[strings.IndexByte(operator, ':')+1:], "IfExists")
}

// likeOperator returns the Like form of the ARN operators, whose Equals form also matches wildcards.
func likeOperator(operator string) string {
	if base := baseOperator(operator); base == "ArnEquals" || base == "ArnNotEquals" {
		at := strings.LastIndex(operator, "Equals")
		return operator[:at] + "Like" + operator[at+len("Equals"):]
	}
	return operator
}

func withoutHostPrefix(network string) string {
	if host, ok := strings.CutSuffix(network, "/32"); ok {
		if address, err := netip.ParseAddr(host); err == nil && address.Is4() {
			return host
		}
	}
	return network
}
