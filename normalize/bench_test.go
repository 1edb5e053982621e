package normalize_test

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

// timeRule times a read of want against itself, a respelling, and a value that differs at the end.
func timeRule[T any](b *testing.B, name string, rule normalize.Rule[T], want, identical, respelled, different T) {
	for i, have := range []T{identical, respelled, different} {
		b.Run(name+[]string{"/identical", "/respelled", "/different"}[i], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if rule.Consistent(want, have) != (i < 2) {
					b.Fatal("wrong answer")
				}
			}
		})
	}
}

// timeText changes the respelling's last occurrence of old to get the different value.
func timeText(b *testing.B, name string, rule normalize.Rule[string], want, respelled, old, changed string) {
	at := strings.LastIndex(respelled, old)
	timeRule(b, name, rule, want, strings.Clone(want), respelled, respelled[:at]+changed+respelled[at+len(old):])
}

func BenchmarkShortValues(b *testing.B) {
	caller := normalize.NameOrARN{Account: "111122223333", Region: "us-east-1"}
	timeText(b, "AccountPrefixedID", normalize.AccountPrefixedID{}, "111122223333/sg-0123456789abcdef0", "sg-0123456789abcdef0", "0", "1")
	timeText(b, "AccountPrincipal", normalize.AccountPrincipal{}, "111122223333", "arn:aws:iam::111122223333:root", "3", "4")
	timeText(b, "Bool", normalize.Bool{}, "TRUE", "1", "1", "0")
	timeText(b, "CIDR", normalize.CIDR{}, "10.1.2.0/16", "10.1.0.0/16", "6", "7")
	timeText(b, "DNSName", normalize.DNSName{}, "*.Example.com", `\052.example.com.`, "m", "n")
	timeText(b, "Duration", normalize.Duration{}, "90m", "1h30m0s", "0", "1")
	timeText(b, "IPAddress", normalize.IPAddress{}, "2001:db8::1", "2001:db8:0:0:0:0:0:1", "1", "2")
	timeText(b, "IPProtocol", normalize.IPProtocol{}, "TCP", "6", "6", "7")
	timeText(b, "ISO8601Duration", normalize.ISO8601Duration{}, "P0DT0H2M0S", "PT2M", "2", "3")
	timeText(b, "LogGroupARN", normalize.LogGroupARN{}, logGroup+"/app/api:*", logGroup+"/app/api", "i", "j")
	timeText(b, "MACAddress", normalize.MACAddress{}, "00:00:5e:00:53:01", "00-00-5E-00-53-01", "1", "2")
	timeText(b, "Masked", normalize.Masked{}, "secret", "****", "*", "x")
	timeText(b, "NameOrARN", caller, "app", "arn:aws:iam::111122223333:role/team/app", "p", "q")
	timeText(b, "SSHPublicKey", normalize.SSHPublicKey{}, sshKey+" me@example.com\n", sshKey, "g", "h")
	timeText(b, "Timestamp", normalize.Timestamp{}, "2030-03-01T00:00:00Z", "2030-03-01T03:00:00+03:00", "0", "1")
	timeText(b, "VersionPrefix", normalize.VersionPrefix{}, "5.7", "5.7.44", "7", "8")

	policy := entries{reference: "ELBSecurityPolicy-TLS-1-2-2017-01"}
	answer := normalize.ELBPolicy{}.Expand(policy)
	timeRule(b, "ELBPolicy", normalize.ELBPolicy{}, policy, maps.Clone(policy), answer, withEntry(answer, "RC4-MD5", "true"))
}

// The sizes are tenfold steps, so that growth can be read off.
var benchmarkSizes = []int{10, 1000, 10000}

func BenchmarkLongValues(b *testing.B) {
	for _, n := range benchmarkSizes {
		size, repeat := "/"+strconv.Itoa(n), func(s string) string { return strings.Repeat(s, n) }
		data := []byte(repeat("twelve bytes"))
		block := string(pem.EncodeToMemory(&pem.Block{Type: "A", Bytes: data}))
		encoded := base64.StdEncoding.EncodeToString(data)
		timeText(b, "Base64"+size, normalize.Base64{}, encoded, encoded+"\n", "z", "y")
		timeText(b, "CaseInsensitive"+size, normalize.CaseInsensitive{}, repeat("Some Words "), repeat("some words "), "s", "t")
		timeText(b, "DelimitedList"+size, normalize.DelimitedList{}, repeat("element, "), repeat("element,"), "t", "u")
		timeText(b, "Exact"+size, normalize.Exact{}, repeat("some words "), repeat("some words "), "s", "t")
		timeText(b, "PartialMask"+size, normalize.Masked{Partial: true}, repeat("key=secret;"), repeat("key=****;"), ";", ",")
		timeText(b, "PEM"+size, normalize.PEM{}, block, strings.ReplaceAll(block, "\n", "\r\n"), "z", "y")
		timeText(b, "Text"+size, normalize.Text{}, repeat("a line of text\r\n"), repeat("a line of text\n"), "t", "u")
		timeText(b, "URL"+size, normalize.URL{}, "HTTPS://Example.com:443"+repeat("/./%7eab"), "https://example.com"+repeat("/~ab"), "b", "c")
	}
}

func BenchmarkLists(b *testing.B) {
	for _, n := range benchmarkSizes {
		timeList := func(name string, rule normalize.Rule[[]string], reorder func([]string), wanted, held string) {
			var want, have []string
			for i := range n {
				want, have = append(want, fmt.Sprintf(wanted, i)), append(have, fmt.Sprintf(held, i))
			}
			reorder(have)
			timeRule(b, name+"/"+strconv.Itoa(n), rule, want, slices.Clone(want), have, append(have[:n-1:n-1], fmt.Sprintf(held, n)))
		}
		timeList("ListOfCIDR", normalize.ListOf[normalize.CIDR]{}, func([]string) {}, "2001:db8:%x::1/48", "2001:db8:%x::/48")
		timeList("UnorderedExact", normalize.Unordered[normalize.Exact]{}, slices.Reverse, "e%d", "e%d")
		timeList("UnorderedCIDR", normalize.Unordered[normalize.CIDR]{}, slices.Reverse, "2001:db8:%x::1/48", "2001:db8:%x::/48")
		timeList("UnorderedID", normalize.Unordered[normalize.AccountPrefixedID]{}, slices.Reverse, "111122223333/sg-%08x", "sg-%08x")
		timeList("UnorderedVersion", normalize.Unordered[normalize.VersionPrefix]{}, slices.Reverse, "5.%d", "5.%d.1")
		timeList("UnorderedBase64", normalize.Unordered[normalize.Base64]{}, slices.Reverse, "%08d", "%08d\n")
	}
}

func BenchmarkMaps(b *testing.B) {
	for _, n := range benchmarkSizes {
		filled := func(key, value string) entries {
			m := entries{}
			for i := range n {
				m[key+strconv.Itoa(i)] = value
			}
			return m
		}
		want := filled("key", "value")
		timeMap := func(name string, rule normalize.Rule[entries], have entries, key string) {
			timeRule(b, name+"/"+strconv.Itoa(n), rule, want, maps.Clone(want), have, withEntry(have, key, "other"))
		}
		timeMap("MapOf", normalize.MapOf[normalize.CaseInsensitive, normalize.Masked]{}, filled("KEY", "****"), "KEY0")
		timeMap("MaskedMap", normalize.MaskedMap{}, filled("key", "****"), "key0")
		timeMap("ServiceKeys", normalize.ServiceKeys{}, withEntry(want, "aws:stack", "s"), "key0")
	}
}
