package document

import "fmt"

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
	errTags      = fmt.Errorf("%%TAG directives may expand beyond the limit of %d MiB", MaxExpansion>>20)
	errExpansion = fmt.Errorf("aliases and merge keys expand beyond the limit of %d MiB", MaxExpansion>>20)
)
