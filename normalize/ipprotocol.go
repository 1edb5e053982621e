package normalize

import (
	"errors"
	"strconv"
)

// IPProtocol equates an IP protocol's number with its name in any letter case, and
// "all" with "-1". It knows the IANA names of the common protocols, and "icmpv6".
// Protocol 0 is not "all".
type IPProtocol struct{}

var protocolNumbers = map[string]string{
	"all": "-1", "-1": "-1", "hopopt": "0", "icmp": "1", "igmp": "2", "ipv4": "4", "tcp": "6", "egp": "8",
	"igp": "9", "udp": "17", "dccp": "33", "ipv6": "41", "ipv6-route": "43", "ipv6-frag": "44", "rsvp": "46",
	"gre": "47", "esp": "50", "ah": "51", "icmpv6": "58", "ipv6-icmp": "58", "ipv6-nonxt": "59",
	"ipv6-opts": "60", "eigrp": "88", "ospfigp": "89", "etherip": "97", "pim": "103", "ipcomp": "108",
	"vrrp": "112", "l2tp": "115", "sctp": "132", "udplite": "136", "mpls-in-ip": "137",
}

// Satisfied implements [Rule].
func (r IPProtocol) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r IPProtocol) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the protocol's number, or "-1".
func (IPProtocol) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	if number, ok := protocolNumbers[lowerCased(s)]; ok {
		return number, nil
	}
	if _, err := strconv.ParseUint(s, 10, 8); err != nil || len(s) > 1 && s[0] == '0' {
		return "", errors.New(`a protocol must be a known name, "all", -1, or a number from 0 to 255 without leading zeros`)
	}
	return s, nil
}
