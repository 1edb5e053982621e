package normalize_test

import (
	"fmt"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

var urlCases = []pair[string]{
	{"escapes", "http://a/b/c/%7Bfoo%7D", "hTTP://a/b/%63/%7bfoo%7d", same},
	{"dot segments may be part of a key", "https://b.s3.amazonaws.com/a/./../c", "https://b.s3.amazonaws.com/c", consistentOnly},
	{"no service adds dot segments", "https://h/c", "https://h/a/../c", differs},
	{"escaped dots are sent as they are", "https://h/a/%2e%2e/c", "https://h/a/../c", differs},
	{"the case of any scheme", "BQ://p.Sales.Orders", "bq://p.Sales.Orders", same},
	{"a table is no host", "bq://p.Sales.Orders", "bq://p.sales.orders", differs},
	{"dots under an unknown scheme", "gcs://b/a/../c", "gcs://b/c", differs},
	{"escapes under an unknown scheme", "gcs://b/%41", "gcs://b/A", differs},
	{"several hosts", "mongodb://u:pw@A:27017,B:27017/db", "mongodb://u:pw@a:27017,b:27017/db", same},
	{"a database's name", "postgres://h/Db", "postgres://h/db", differs},
	{"a socket's path", "postgres://%2Frun%2FDb/x", "postgres://%2Frun%2Fdb/x", differs},
	{"a password with a slash", "redis://:Pw/1@h", "redis://:pw/1@h", differs},
	{"a variable in the host", "https://${stage.Host}/", "https://${stage.host}/", differs},
	{"host case, default port, empty path", "HTTPS://Example.com:443", "https://example.com/", same},
	{"empty port", "http://example.com:?q", "http://example.com/?q", same},
	{"escaped host", "http://%45xample.com/%7e", "http://example.com/~", same},
	{"IPv6 host", "http://[2001:DB8:0::1]:80", "http://[2001:db8::1]/", same},
	{"a final dot segment leaves a slash", "http://h/a/b/..", "http://h/a/", consistentOnly},
	{"no climbing past the root", "http://h/../a", "http://h/a", consistentOnly},
	{"no authority", "MAILTO:a@example.com", "mailto:a@example.com", same},
	{"another scheme's port", "http://h:443/", "http://h/", differs},
	{"another scheme", "http://h/", "https://h/", differs},
	{"path case", "https://h/a", "https://h/A", differs},
	{"password case", "https://u:pw@h/", "https://u:PW@h/", differs},
	{"final slash", "https://h/a", "https://h/a/", differs},
	{"doubled slash", "https://h/./a//b", "https://h/a/b", differs},
	{"escaped slash", "https://h/a%2Fb", "https://h/a/b", differs},
	{"doubly escaped", "https://h/%2541", "https://h/%41", differs},
	{"plus and space", "https://h/?q=a+b", "https://h/?q=a%20b", differs},
	{"query order", "https://h/?a=1&b=2", "https://h/?b=2&a=1", differs},
	{"dots in a query", "https://h/?p=/a/../b", "https://h/?p=/b", differs},
	{"empty query", "https://h/?", "https://h/", differs},
	{"empty fragment", "https://h/#", "https://h/", differs},
	{"an object key is no path", "s3://bucket/a/../b", "s3://bucket/b", differs},
	{"no scheme is assumed", "https://example.com", "example.com", differs},
}

func TestURL(t *testing.T) {
	checkPairs(t, normalize.URL{}, urlCases)
	checkPairs(t, normalize.URL{DefaultScheme: "https"}, []pair[string]{
		{"scheme dropped", "https://example.com:8443/a", "example.com:8443/a", same},
		{"scheme dropped before a URL in the query", "https://h/?u=http://x", "h?u=http://x", same},
		{"not the default scheme", "http://example.com", "example.com", differs},
	})
	checkPairs(t, normalize.URL{ResolveDots: true, IgnoreFinalSlash: true}, []pair[string]{
		{"dot segments", "https://h/a/%2E%2e/c", "https://h/./c", same},
		{"final slash", "https://h/a/?q", "https://h/a?q", same},
		{"a slash in the query", "https://h/a?q=/", "https://h/a?q=", differs},
		{"an object key", "s3://b/a/", "s3://b/a", differs},
	})
	checkValid(t, normalize.URL{}, "s3://b/my file.txt", "s3://b/100%", "https://h/my file.txt", "https://h/100%", "https://h:#{port}/",
		"https://a:9200,b:9200", "mongodb://a:1,b:2/db?replicaSet=r", `file:///C:\dir`, `jdbc:sqlserver://h\i;databaseName=d`, "unix:///run/a.sock")
	checkUnreadable(t, normalize.URL{}, []unreadable{
		{"no scheme", "example.com/a", "scheme"},
		{"a line break", "https://h/a\nb", "byte 12"},
		{"port", "https://h:x/", "port"},
		{"no host", "https:///a", "host is missing"},
		{"IPv6 without brackets", "https://::1/", "brackets"},
	})
}

func FuzzURL(f *testing.F) {
	fuzzRule(f, normalize.URL{}, urlCases, func(t *testing.T, want, have string) {
		// Nothing that net/url decodes may differ between equal URLs.
		wanted, wantErr := url.Parse(want)
		held, haveErr := url.Parse(have)
		if wantErr == nil && haveErr == nil && (normalize.URL{}).Satisfied(want, have) {
			assert.Equal(t, wanted.Scheme, held.Scheme)
			assert.Equal(t, wanted.User, held.User)
			assert.Equal(t, wanted.Query(), held.Query())
			assert.Equal(t, wanted.Fragment, held.Fragment)
			if !strings.Contains(wanted.Path+held.Path, "..") { // path.Clean merges slashes before it climbs
				assert.Equal(t, path.Clean("/"+wanted.Path), path.Clean("/"+held.Path))
			}
		}
	})
}

func ExampleURL() {
	rule := normalize.URL{DefaultScheme: "https"}
	fmt.Println(rule.Satisfied("https://OIDC.example.com:443/id/ABC", "oidc.example.com/id/ABC"))
	fmt.Println(rule.Satisfied("https://oidc.example.com/id/abc", "oidc.example.com/id/ABC"))
	// Output:
	// true
	// false
}
