package normalize

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// DelimitedList compares lists held in one string, and ignores space around each
// element. Repeated and empty elements count, except that a space or a line break as
// the separator may be repeated. It knows no quoting: a list with a separator inside
// quotes, or behind a backslash, is valid and equals only itself.
//
// The zero value splits at commas, and the order counts.
type DelimitedList struct {
	// Separator stands between the elements. The default is ",".
	Separator string
	// Unordered accepts the elements in any order.
	Unordered bool
	// Element compares the elements. The default is [Exact].
	Element Rule[string]
}

// Satisfied implements [Rule].
func (r DelimitedList) Satisfied(want, have string) bool {
	return related(r.split, r.list().Satisfied, want, have)
}

// Consistent implements [Rule].
func (r DelimitedList) Consistent(want, have string) bool {
	return related(r.split, r.list().Consistent, want, have)
}

// Validate implements [Validator].
func (r DelimitedList) Validate(s string) error {
	elements, err := r.split(s)
	switch {
	case errors.Is(err, errQuoted):
		return nil
	case err != nil:
		return err
	}
	return validateEach(r.Element, elements)
}

// Canonical returns the list without space, and sorted if Unordered is set. With an
// Element rule or a separator of several characters it returns [ErrNoCanonicalForm], since
// joining the elements might then form a new separator.
func (r DelimitedList) Canonical(s string) (string, error) {
	if r.Element != nil || utf8.RuneCountInString(r.Separator) > 1 {
		return "", ErrNoCanonicalForm
	}
	if _, err := r.split(s); err != nil {
		return "", err
	}
	return r.hash(s), nil
}

// Reconcile implements [Reconciler], as [ListOf] or [Unordered] does.
func (r DelimitedList) Reconcile(want, have string) string {
	if r.Consistent(want, have) {
		return want
	}
	wanted, held, err := r.splitBoth(want, have)
	if err != nil {
		return have
	}
	reconciled := Reconcile(r.list(), wanted, held)
	if slices.Equal(reconciled, held) {
		return have
	}
	return strings.Join(reconciled, cmp.Or(r.Separator, ","))
}

// Explain implements [Explainer].
func (r DelimitedList) Explain(want, have string) string {
	if want == have {
		return ""
	}
	wanted, held, err := r.splitBoth(want, have)
	if err != nil {
		return err.Error()
	}
	return Explain(r.list(), wanted, held)
}

// IsMask reports whether one of the elements of s is a mask.
func (r DelimitedList) IsMask(s string) bool {
	// Unlike split this refuses nothing, so that a mask in an unreadable list is found too.
	return slices.ContainsFunc(strings.Split(s, cmp.Or(r.Separator, ",")), func(element string) bool {
		return IsMask(r.Element, trimSpace(element))
	})
}

func (r DelimitedList) splitBoth(want, have string) (wanted, held []string, err error) {
	if wanted, err = r.split(want); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", wantIsUnreadable, err)
	}
	if held, err = r.split(have); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", haveIsUnreadable, err)
	}
	return wanted, held, nil
}

func (r DelimitedList) hash(s string) string {
	elements, err := r.split(s)
	if err != nil {
		return s
	}
	for i, element := range elements {
		elements[i] = Hash(partRule(r.Element), element)
	}
	if r.Unordered {
		slices.Sort(elements)
	}
	return strings.Join(elements, cmp.Or(r.Separator, ","))
}

func (r DelimitedList) masks() bool { return Masks(r.Element) }

func (r DelimitedList) list() Rule[[]string] {
	if r.Unordered {
		return Unordered[Rule[string]]{r.Element}
	}
	return ListOf[Rule[string]]{r.Element}
}

var errQuoted = errors.New("an open quote or a final backslash leaves it unclear where the element ends")

func (r DelimitedList) split(s string) ([]string, error) {
	elements := strings.Split(s, cmp.Or(r.Separator, ","))
	for i, element := range elements {
		elements[i] = trimSpace(element)
		if strings.HasPrefix(elements[i], byteOrderMark) {
			return nil, fmt.Errorf("element %d starts with a byte order mark", i+1)
		}
		if hasOpenQuote(elements[i]) || strings.HasSuffix(elements[i], `\`) {
			return nil, fmt.Errorf("element %d: %w", i+1, errQuoted)
		}
	}
	if len(elements) == 1 || slices.Contains([]string{" ", "\n", "\r\n"}, r.Separator) {
		elements = slices.DeleteFunc(elements, func(element string) bool { return element == "" })
	}
	return elements, nil
}

// hasOpenQuote takes a single quote for an apostrophe, unless it starts the element or follows "=".
func hasOpenQuote(element string) bool {
	return strings.Count(element, `"`)%2 != 0 ||
		strings.Count(element, "'")%2 != 0 && (element[0] == '\'' || strings.Contains(element, "='"))
}
