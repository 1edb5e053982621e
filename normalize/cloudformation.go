package normalize

import (
	"github.com/tfsettle/tfsettle/normalize/internal/cloudformation"
	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

// CloudFormationTemplate compares templates in JSON or YAML as [YAML] does, and
// equates the short and long forms of intrinsic functions: "!GetAtt a.b.c" is
// {"Fn::GetAtt":["a","b.c"]}. A date without quotes is a string. Numbers count
// as written, since resources receive them as text: version 1.10 is not 1.1.
type CloudFormationTemplate struct{}

// Satisfied implements [Rule].
func (CloudFormationTemplate) Satisfied(want, have string) bool {
	return document.Reader(cloudformation.Read).Equal(want, have)
}

// Consistent is the same as Satisfied.
func (r CloudFormationTemplate) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Validate implements [Validator].
func (CloudFormationTemplate) Validate(s string) error {
	return document.Reader(cloudformation.Read).Validate(s)
}

// Canonical returns YAML in flow style, with sorted keys and long forms.
func (CloudFormationTemplate) Canonical(s string) (string, error) {
	return document.Reader(cloudformation.Read).Canonical(s, document.AppendYAML)
}

// Explain gives the JSON Pointer of the first difference, with functions in their long form.
func (CloudFormationTemplate) Explain(want, have string) string {
	return document.Reader(cloudformation.Read).Explain(want, have, nil)
}
