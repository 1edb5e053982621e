package normalize

import (
	"errors"
	"strings"
)

// Explainer is a rule that can say where two values differ.
type Explainer[T any] interface {
	// Explain returns one line that says where have first fails to satisfy want, or why
	// one of them cannot be read. It may name a key, an index or a JSON Pointer, and never
	// a value. It returns "" if have satisfies want, or if it has nothing to add.
	Explain(want, have T) string
}

// Explain answers "why is this still a diff?". It returns "" if have satisfies want.
// Otherwise it returns one line that says where the two first really differ, or why one
// cannot be read. The line may name a key, and never holds a value.
func Explain[T any](rule Rule[T], want, have T) string {
	if rule.Satisfied(want, have) {
		return ""
	}
	if explainer, ok := ability[Explainer[T]](rule); ok {
		if line := explainer.Explain(want, have); line != "" {
			return oneLine.Replace(line)
		}
	}
	line, cause := summary(rule, want, have)
	if cause != nil {
		line += ": " + oneLine.Replace(cause.Error())
	}
	return line
}

// ExplainWithoutPosition is [Explain] for a sensitive value, of which even a key or an
// index may say too much. Its answer is one of a few fixed sentences.
func ExplainWithoutPosition[T any](rule Rule[T], want, have T) string {
	if rule.Satisfied(want, have) {
		return ""
	}
	line, _ := summary(rule, want, have)
	return line
}

const (
	wantIsUnreadable = "the wanted value cannot be read"
	haveIsUnreadable = "the held value cannot be read"
)

var oneLine = strings.NewReplacer("\r\n", "; ", "\n", "; ", "\r", "; ")

// summary says what any rule can tell about two values of which have does not satisfy want.
func summary[T any](rule Rule[T], want, have T) (line string, cause error) {
	if text, isText := any(have).(string); isText && IsMask(rule, text) {
		return "the held value is masked, so it may not be the wanted one", nil
	}
	if rule.Consistent(want, have) {
		return "a read accepts the held value, but it is not certainly the wanted one", nil
	}
	if cause := readError(rule, want); cause != nil {
		return wantIsUnreadable, cause
	}
	if cause := readError(rule, have); cause != nil {
		return haveIsUnreadable, cause
	}
	return "the values differ", nil
}

// readError asks Canonical first, since Validate may refuse in a configuration what the
// rule reads well in an answer.
func readError[T any](rule Rule[T], value T) error {
	if text, isText := any(value).(string); isText {
		if _, err := canonicalOf(rule, text); !errors.Is(err, ErrNoCanonicalForm) {
			return err
		}
	}
	return Validate(rule, value)
}
