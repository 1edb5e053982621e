package normalize

import (
	"errors"
	"net/netip"
)

// IPAddress compares spellings of one IPv4 or IPv6 address. An IPv4 address differs
// from its IPv4-mapped IPv6 form, and a zone counts. Leading zeros in IPv4 are
// unreadable, since some parsers take them for octal.
type IPAddress struct{}

// Satisfied implements [Rule].
func (IPAddress) Satisfied(want, have string) bool { return sameParsed(parseAddress, want, have) }

// Consistent implements [Rule].
func (r IPAddress) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the address as RFC 5952 writes it.
func (IPAddress) Canonical(s string) (string, error) { return printed(parseAddress, s) }

func parseAddress(s string) (netip.Addr, error) {
	address, err := netip.ParseAddr(s)
	if err != nil || isPadded(address.Zone()) { // netip's own error quotes the value
		return address, errors.New("not an IPv6 address, or an IPv4 address without leading zeros; a prefix length or port is not allowed")
	}
	return address, nil
}
