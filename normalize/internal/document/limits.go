package document

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits on a document.
const (
	MaxSize      = 16 << 20 // bytes, of the text and of its canonical form
	MaxDepth     = 1000     // containers inside one another
	MaxExpansion = 16 << 20 // bytes that YAML aliases and merge keys may add
	valueCost    = 16       // what a value counts towards MaxExpansion, besides its text
)

var (
	errSize      = fmt.Errorf("larger than the size limit of %d MiB", MaxSize>>20)
	errDepth     = fmt.Errorf("deeper than the nesting limit of %d levels", MaxDepth)
	errExpansion = fmt.Errorf("aliases and merge keys expand beyond the limit of %d MiB", MaxExpansion>>20)
)

const (
	byteOrderMark = "\uFEFF"
	whiteSpace    = " \t\r\n"
)

// errorAt places cause at an offset of source. A cause never quotes the source, which may be secret.
func errorAt(source string, offset int, cause error) error {
	before := source[:min(offset, len(source))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %w", strings.Count(before, "\n")+1, column, cause)
}

// checkUTF8 returns an error at the first byte that is not UTF-8.
func checkUTF8(source string) error {
	if utf8.ValidString(source) {
		return nil
	}
	for offset := 0; ; {
		r, size := utf8.DecodeRuneInString(source[offset:])
		if r == utf8.RuneError && size == 1 {
			return errorAt(source, offset, errUTF8)
		}
		offset += size
	}
}
