package normalize

import "strings"

// Reference is for a value that the service looks up and answers with what it found, as
// EC2 answers "resolve:ssm:/images/latest" with an image's ID. A read
// keeps the reference, and every edit shows.
//
// The rule cannot know what the reference stands for, so it takes any answer for the
// right one. If you can look that up, use [Aliases].
type Reference struct {
	// Prefix is what a reference starts with: "resolve:ssm:". Without it nothing is one.
	Prefix string
	// AnswerPrefix, if set, is what an answer must start with: "ami-".
	AnswerPrefix string
}

// Satisfied reports whether the values are identical.
func (Reference) Satisfied(want, have string) bool { return want == have }

// Consistent reports whether have is want, or what the reference want may stand for.
func (r Reference) Consistent(want, have string) bool {
	isAnswer := have != "" && !r.isReference(have) && strings.HasPrefix(have, r.AnswerPrefix)
	return want == have || r.isReference(want) && isAnswer
}

func (Reference) hash(s string) string { return s }

func (r Reference) isReference(s string) bool {
	return r.Prefix != "" && strings.HasPrefix(s, r.Prefix)
}
