package normalize

import (
	"errors"
	"net/netip"
	"strings"
)

// CIDR compares IPv4 and IPv6 networks. Host bits are ignored, as by services that
// clear them, so do not use it for an interface's address with its prefix length.
// An IPv4 network differs from its IPv4-mapped IPv6 form.
type CIDR struct{}

// Satisfied implements [Rule].
func (CIDR) Satisfied(want, have string) bool { return sameParsed(parseNetwork, want, have) }

// Consistent implements [Rule].
func (r CIDR) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the network as RFC 5952 writes it, with host bits cleared.
func (CIDR) Canonical(s string) (string, error) { return printed(parseNetwork, s) }

func parseNetwork(s string) (netip.Prefix, error) {
	prefix, err := netip.ParsePrefix(s)
	if err == nil {
		return prefix.Masked(), nil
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
