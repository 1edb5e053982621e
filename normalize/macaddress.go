package normalize

import (
	"encoding/hex"
	"errors"
	"net"
)

// MACAddress compares hardware addresses of 6, 8 or 20 bytes, in any letter case and
// written with colons, hyphens, dots or no separator.
type MACAddress struct{}

// Satisfied implements [Rule].
func (r MACAddress) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r MACAddress) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the address in lower case, with colons.
func (MACAddress) Canonical(s string) (string, error) { return printed(parseMAC, s) }

func parseMAC(s string) (net.HardwareAddr, error) {
	// net.ParseMAC takes an address with no separator only since Go 1.26.
	if address, err := hex.DecodeString(s); err == nil {
		s = net.HardwareAddr(address).String()
	}
	address, err := net.ParseMAC(s)
	if err != nil { // net's own error quotes the value
		return nil, errors.New("a MAC address must be 6, 8 or 20 bytes in hexadecimal, with one kind of separator")
	}
	return address, nil
}
