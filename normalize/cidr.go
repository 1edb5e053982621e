package normalize

import (
	"errors"
	"net/netip"
	"strings"
)

// CIDR compares IPv4 and IPv6 blocks. Many services clear the host bits, so "10.1.2.3/16"
// is satisfied by "10.1.0.0/16". Any other host bits count, since "169.254.0.1/30" and
// "169.254.0.2/30" may be the two ends of a link. An IPv4 block differs from its
// IPv4-mapped IPv6 form.
type CIDR struct {
	// IgnoreHostBits makes all blocks of one network equal, for a service that always
	// clears the host bits.
	IgnoreHostBits bool
}

// Satisfied implements [Rule].
func (r CIDR) Satisfied(want, have string) bool {
	return related(r.parse, func(wanted, held netip.Prefix) bool { return wanted == held || wanted.Masked() == held }, want, have)
}

// Consistent implements [Rule].
func (r CIDR) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the block as RFC 5952 writes it. The host bits stay, unless
// IgnoreHostBits is set.
func (r CIDR) Canonical(s string) (string, error) { return printed(r.parse, s) }

func (CIDR) hash(s string) string {
	if network, err := (CIDR{IgnoreHostBits: true}).Canonical(s); err == nil {
		return network
	}
	return s
}

func (r CIDR) parse(s string) (netip.Prefix, error) {
	prefix, err := netip.ParsePrefix(s)
	if err == nil {
		if r.IgnoreHostBits {
			prefix = prefix.Masked()
		}
		return prefix, nil
	}
	// netip's own errors quote the value.
	address, _, found := strings.Cut(s, "/")
	if !found {
		return prefix, errors.New(`a CIDR block needs "/" and a prefix length after the address`)
	}
	if parsed, err := netip.ParseAddr(address); err != nil || parsed.Zone() != "" {
		return prefix, errors.New(`the part before "/" is not an IP address without a zone or leading zeros`)
	}
	return prefix, errors.New("the prefix length must be 0 to 32 for IPv4 or 0 to 128 for IPv6, without leading zeros")
}
