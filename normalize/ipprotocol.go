package normalize

import (
	"errors"
	"strconv"
	"strings"
)

// IPProtocol equates an IP protocol's number with its name in any letter case, and
// "all" with "-1". It knows the IANA names of the common protocols, "icmpv6" and "ospf".
// Any other name equals itself in any case. Protocol 0 is not "all".
//
// "ipip" is 4 to Linux and 94 to IANA, so either number is accepted on read for it.
type IPProtocol struct{}

var protocolNumbers = map[string]string{
	"all": "-1", "-1": "-1", "hopopt": "0", "icmp": "1", "igmp": "2", "ipv4": "4", "tcp": "6", "egp": "8",
	"igp": "9", "udp": "17", "dccp": "33", "ipv6": "41", "ipv6-route": "43", "ipv6-frag": "44", "rsvp": "46",
	"gre": "47", "esp": "50", "ah": "51", "icmpv6": "58", "ipv6-icmp": "58", "ipv6-nonxt": "59",
	"ipv6-opts": "60", "eigrp": "88", "ospf": "89", "ospfigp": "89", "etherip": "97", "pim": "103", "ipcomp": "108",
	"vrrp": "112", "l2tp": "115", "sctp": "132", "udplite": "136", "mpls-in-ip": "137",
}

// Satisfied implements [Rule].
func (r IPProtocol) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r IPProtocol) Consistent(want, have string) bool {
	return related(r.Canonical, func(wanted, held string) bool {
		return wanted == held || mayBeIPIP(wanted, held) || mayBeIPIP(held, wanted)
	}, want, have)
}

func mayBeIPIP(name, number string) bool { return name == "ipip" && (number == "4" || number == "94") }

// Canonical returns the protocol's number, or "-1". A name that the rule does not know is
// returned in lower case.
func (IPProtocol) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	s = lowerCased(s)
	if number, ok := protocolNumbers[s]; ok {
		return number, nil
	}
	isName := strings.Trim(s, "+-.0123456789") != ""
	if _, err := strconv.ParseUint(s, 10, 8); !isName && (err != nil || len(s) > 1 && s[0] == '0') {
		return "", errors.New("a protocol must be a name, -1, or a number from 0 to 255 without leading zeros")
	}
	return s, nil
}
