package iam

import (
	"bytes"
	"strings"
)

// lower folds ASCII letters only. Unicode would also equate the Kelvin sign with k.
func (f *folder) lower(s string) string { return f.Edit(s, lowerASCII) }

func lowerASCII(b []byte) {
	for i, c := range b {
		b[i] = lowered[c]
	}
}

// lowered spares a branch on each letter of names such as GetObjectAcl, which no processor predicts.
var lowered = func() (table [256]byte) {
	for c := range table {
		table[c] = byte(c)
	}
	copy(table['A':], "abcdefghijklmnopqrstuvwxyz")
	return table
}()

// lowerVariables folds the key in each ${service:key} and ${service:key, 'default'}, and not the default.
func (f *folder) lowerVariables(s string) string {
	if !f.hasVariables || strings.IndexByte(s, '$') < 0 {
		return s
	}
	return f.Edit(s, func(rest []byte) {
		for {
			_, variable, _ := bytes.Cut(rest, []byte("${"))
			variable, after, closed := bytes.Cut(variable, []byte("}"))
			key, fallback, _ := bytes.Cut(variable, []byte(","))
			// With an odd number of quotes the brace lies inside the default.
			if !closed || bytes.Count(fallback, []byte("'"))%2 != 0 {
				return
			}
			if bytes.IndexByte(key, ':') >= 0 && !bytes.ContainsAny(key, "${['") {
				lowerASCII(key)
			}
			rest = after
		}
	})
}
