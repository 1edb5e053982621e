package normalize

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// URL compares URLs, and ignores only what is known not to count under their scheme.
//
//   - Every scheme: the case of the scheme.
//   - Common network protocols, such as postgres, mongodb and ldap: the case of the host.
//   - HTTP, WebSocket and FTP: also the default port, an empty path, the case of percent
//     escapes, and escapes of letters, digits, "-", "_" and "~" (RFC 3986, 6.2.2 and 6.2.3).
//     An answer with "." and ".." segments resolved is accepted on read, since to an object store
//     they are part of a key.
//
// So in "s3://b/my file.txt" or "bq://p.Sales.Orders" all after the scheme counts. That is
// also so in a template with "{", and in a URL with a space, a backslash or a stray "%".
// A final slash, the order of a query, an empty query or fragment, and "%2F" against "/"
// count.
type URL struct {
	// DefaultScheme is the scheme of a URL written without one, such as "https". By
	// default such a URL is unreadable.
	DefaultScheme string
	// ResolveDots makes "/a/../b" equal "/b" under HTTP, WebSocket and FTP.
	ResolveDots bool
	// IgnoreFinalSlash makes "/a/" equal "/a" under HTTP, WebSocket and FTP.
	IgnoreFinalSlash bool
}

var (
	defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21"}
	// hostSchemes are further schemes in which "//" is followed by DNS names.
	hostSchemes = strings.Fields("amqp amqps ftps ldap ldaps mongodb mongodb+srv mysql postgres postgresql redis rediss sftp smtp smtps tcp udp")
)

// Satisfied implements [Rule].
func (r URL) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r URL) Consistent(want, have string) bool {
	return r.Satisfied(want, have) || r.Satisfied(r.hash(want), have)
}

// hash returns the URL as a service answers it that resolves dot segments.
func (r URL) hash(s string) string {
	r.ResolveDots = true
	if resolved, err := r.Canonical(s); err == nil {
		return resolved
	}
	return s
}

// Canonical returns the normalised URL. It does not use net/url, whose decoding
// loses differences that count.
func (r URL) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	if i := strings.IndexFunc(s, func(c rune) bool { return c < ' ' || c == 0x7f }); i >= 0 {
		return "", fmt.Errorf("byte %d: a URL cannot hold a line break, a tab or another control character", i+1)
	}
	scheme, rest := span(s, func(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '-' || c == '.' })
	if r.DefaultScheme != "" && !strings.HasPrefix(rest, "://") {
		scheme, rest = r.DefaultScheme, "://"+s
	}
	if scheme == "" || !isLetter(scheme[0]) || !strings.HasPrefix(rest, ":") {
		return "", errors.New(`a URL must start with a scheme, such as "https://"`)
	}
	scheme = lowerCased(scheme)
	address, hasAuthority := strings.CutPrefix(rest, "://")
	switch {
	case !hasAuthority, strings.ContainsAny(address, `{\ `), hasStrayPercent(address):
		return scheme + rest, nil
	case defaultPorts[scheme] != "":
		address, err := r.normalizeWeb(address, defaultPorts[scheme])
		if err != nil {
			return "", err
		}
		return scheme + "://" + address, nil
	case slices.Contains(hostSchemes, scheme):
		return scheme + "://" + lowerHosts(address), nil
	}
	return scheme + rest, nil
}

// lowerHosts takes all that follows "//".
func lowerHosts(address string) string {
	authority, rest := span(address, inAuthority)
	start := strings.LastIndexByte(authority, '@') + 1
	isSocketPath := strings.ContainsAny(authority[start:], "%(")
	mayBePassword := strings.Contains(rest, "@") // one with an unescaped "/", "?" or "#"
	if isSocketPath || mayBePassword {
		return address
	}
	return authority[:start] + lowerCased(authority[start:]) + rest
}

// normalizeWeb takes all that follows "//".
func (r URL) normalizeWeb(address, defaultPort string) (string, error) {
	authority, _ := span(address, inAuthority)
	if hasSeveralHosts := strings.Contains(authority[strings.LastIndexByte(authority, '@')+1:], ","); hasSeveralHosts {
		return address, nil
	}
	authority, rest := span(r.normalizeEscapes(address), inAuthority)
	authority, err := normalizeAuthority(authority, defaultPort)
	path, rest := span(rest, func(c byte) bool { return c != '?' && c != '#' })
	if r.ResolveDots {
		path = removeDotSegments(path)
	}
	if r.IgnoreFinalSlash {
		path = trimFinalSlash(path)
	}
	return authority + cmp.Or(path, "/") + rest, err
}

func inAuthority(c byte) bool { return c != '/' && c != '?' && c != '#' }

var percentEscape = regexp.MustCompile(`%[[:xdigit:]]{2}`)

func hasStrayPercent(s string) bool {
	return strings.Contains(s, "%") && strings.Contains(percentEscape.ReplaceAllString(s, ""), "%")
}

// normalizeEscapes leaves "%2E" alone unless dots are resolved, since many clients resolve
// ".." and send "%2E%2E" as it is.
func (r URL) normalizeEscapes(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	return percentEscape.ReplaceAllStringFunc(s, func(escape string) string {
		code, _ := strconv.ParseUint(escape[1:], 16, 8)
		if c := byte(code); isAlphanumeric(c) || c == '-' || c == '_' || c == '~' || c == '.' && r.ResolveDots {
			return string(rune(c))
		}
		return strings.ToUpper(escape)
	})
}

func normalizeAuthority(authority, defaultPort string) (string, error) {
	at := strings.LastIndexByte(authority, '@')
	user, host, port := authority[:at+1], authority[at+1:], ""
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host, port = host[:colon], host[colon+1:]
	}
	if port != "" && !consistsOf(port, isDigit) {
		return "", errors.New("the port must be a number")
	}
	if host == "" {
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
