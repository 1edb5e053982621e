package document

import "fmt"

// The limits on a document.
const (
	MaxSize        = 16 << 20  // bytes, of the text and of its canonical form
	MaxDepth       = 1000      // containers inside one another
	MaxExpansion   = 16 << 20  // bytes that YAML aliases and merge keys may add
	MaxPunctuation = 1_000_000 // characters of yamlPunctuation in a YAML text
	valueCost      = 16        // what a value counts towards MaxExpansion, besides its text
)

// The YAML parser takes 200 bytes for each value and comment, and cannot be stopped after
// some number of them. But each of these characters starts three at most.
const yamlPunctuation = "-?:,[{#"

var (
	errSize        = fmt.Errorf("larger than the size limit of %d MiB", MaxSize>>20)
	errDepth       = fmt.Errorf("deeper than the nesting limit of %d levels", MaxDepth)
	errPunctuation = fmt.Errorf("more than the limit of %d of the characters %s", MaxPunctuation, yamlPunctuation)
	errTags        = fmt.Errorf("%%TAG directives may expand beyond the limit of %d MiB", MaxExpansion>>20)
	errExpansion   = fmt.Errorf("aliases and merge keys expand beyond the limit of %d MiB", MaxExpansion>>20)
)
