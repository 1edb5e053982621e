package normalize

import (
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

// URL applies the normalisations that RFC 3986 calls safe (6.2.2 and 6.2.3): the case
// of the scheme, the host and percent escapes; escapes of unreserved characters; "."
// and ".." segments; and for HTTP, WebSocket and FTP the default port and an empty
// path. A final slash, the order of a query, an empty query or fragment, and "%2F"
// against "/" all count. The path of an object store's URL (s3, gs and the like) is a
// key, and is compared exactly.
type URL struct {
	// DefaultScheme is the scheme of a URL written without one, such as "https". By
	// default such a URL is unreadable.
	DefaultScheme string
}

var defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21"}

// Satisfied implements [Rule].
func (r URL) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r URL) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the normalised URL. It does not use net/url, whose decoding
// loses differences that count.
func (r URL) Canonical(s string) (string, error) {
	if i := strings.IndexFunc(s, func(c rune) bool { return c <= ' ' || c == 0x7f || c == '\\' }); i >= 0 {
		return "", fmt.Errorf("byte %d: a URL cannot hold white space, a control character or a backslash", i+1)
	}
	scheme, rest := span(s, func(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '-' || c == '.' })
	if r.DefaultScheme != "" && !strings.HasPrefix(rest, "://") {
		scheme, rest = r.DefaultScheme, "://"+s
	}
	if strings.HasPrefix(s, byteOrderMark) {
		return "", errPadded
	}
	if scheme == "" || !isLetter(scheme[0]) || !strings.HasPrefix(rest, ":") {
		return "", errors.New(`a URL must start with a scheme, such as "https://"`)
	}
	switch scheme = lowerCased(scheme); scheme {
	case "s3", "s3a", "s3n", "gs", "oss", "cos", "obs":
		return scheme + rest, nil
	}
	rest, err := normalizeEscapes(rest[1:])
	if err != nil {
		return "", err
	}
	rest, hasAuthority := strings.CutPrefix(rest, "//")
	if !hasAuthority {
		return scheme + ":" + rest, nil
	}
	authority, rest := span(rest, inAuthority)
	if authority, err = normalizeAuthority(authority, defaultPorts[scheme]); err != nil {
		return "", err
	}
	path, rest := span(rest, func(c byte) bool { return c != '?' && c != '#' })
	if path == "" && defaultPorts[scheme] != "" {
		path = "/"
	}
	return scheme + "://" + authority + removeDotSegments(path) + rest, nil
}

func inAuthority(c byte) bool { return c != '/' && c != '?' && c != '#' }

func normalizeEscapes(s string) (string, error) {
	if !strings.Contains(s, "%") {
		return s, nil
	}
	var normal strings.Builder
	normal.Grow(len(s))
	for {
		plain, rest, found := strings.Cut(s, "%")
		normal.WriteString(plain)
		if !found {
			return normal.String(), nil
		}
		code, err := strconv.ParseUint(rest[:min(2, len(rest))], 16, 8)
		if err != nil || len(rest) < 2 {
			return "", errors.New(`"%" must be followed by two hexadecimal digits`)
		}
		if c := byte(code); isAlphanumeric(c) || strings.IndexByte("-._~", c) >= 0 {
			normal.WriteByte(c)
		} else {
			normal.Write([]byte{'%', upperHex[c>>4], upperHex[c&15]})
		}
		s = rest[2:]
	}
}

const upperHex = "0123456789ABCDEF"

func normalizeAuthority(authority, defaultPort string) (string, error) {
	at := strings.LastIndexByte(authority, '@')
	user, host, port := authority[:at+1], authority[at+1:], ""
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host, port = host[:colon], host[colon+1:]
	}
	if port != "" && !consistsOf(port, isDigit) {
		return "", errors.New("the port must be a number")
	}
	if host == "" && defaultPort != "" {
		return "", errors.New("the host is missing")
	}
	host, err := normalizeHost(host)
	if port != "" && port != defaultPort {
		host += ":" + port
	}
	return user + host, err
}

func normalizeHost(host string) (string, error) {
	if strings.ContainsAny(host, "[]:") {
		address, err := netip.ParseAddr(strings.TrimSuffix(host[1:], "]"))
		if err != nil || !address.Is6() || host[0] != '[' || host[len(host)-1] != ']' {
			return "", errors.New("a host with a colon or a bracket must be an IPv6 address in brackets")
		}
		return "[" + address.String() + "]", nil
	}
	lowered := []byte(host)
	for i := 0; i < len(lowered); i++ {
		if lowered[i] == '%' {
			i += 2
		} else {
			lowered[i] = lowerByte(lowered[i])
		}
	}
	return string(lowered), nil
}

// removeDotSegments follows RFC 3986, 5.2.4. path.Clean would also merge slashes and drop a final one.
func removeDotSegments(path string) string {
	if !strings.Contains(path, "/.") {
		return path
	}
	segments := strings.Split(path[1:], "/")
	last := segments[len(segments)-1]
	kept := segments[:0]
	for _, segment := range segments {
		if segment == ".." {
			kept = kept[:max(len(kept)-1, 0)]
		} else if segment != "." {
			kept = append(kept, segment)
		}
	}
	if last == "." || last == ".." {
		kept = append(kept, "")
	}
	return "/" + strings.Join(kept, "/")
}
