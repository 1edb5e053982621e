package document

import "fmt"

// The limits on a document. Within them, a comparison takes less than 1 GB.
const (
	MaxSize      = 16 << 20              // bytes, of the text and of its canonical form
	MaxDepth     = 1000                  // containers inside one another
	MaxMarks     = 400_000               // punctuation marks in YAML, as countMarks counts them
	MaxParts     = MaxSize / len("<a/>") // elements, attributes and texts in XML
	MaxPrefixes  = 100_000               // different prefixes in XML, and different namespaces
	MaxExpansion = 16 << 20              // bytes that YAML aliases and merge keys may add
	valueCost    = 16                    // what a value counts towards MaxExpansion, besides its text
)

var (
	errSize      = fmt.Errorf("larger than the size limit of %d MiB", MaxSize>>20)
	errDepth     = fmt.Errorf("deeper than the nesting limit of %d levels", MaxDepth)
	errMarks     = fmt.Errorf("more punctuation than the limit of %d marks, which does not apply to JSON", MaxMarks)
	errParts     = fmt.Errorf("more elements, attributes and texts than the limit of %d", MaxParts)
	errPrefixes  = fmt.Errorf("more different prefixes or namespaces than the limit of %d", MaxPrefixes)
	errTags      = fmt.Errorf("%%TAG directives may expand beyond the limit of %d MiB", MaxExpansion>>20)
	errExpansion = fmt.Errorf("aliases and merge keys expand beyond the limit of %d MiB", MaxExpansion>>20)
)
