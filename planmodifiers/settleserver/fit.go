package settleserver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// fitting finds the lines of patterns that fit one resource. A line fits if declaring it adds
// no set-up mistake. Declaring cannot be undone, so each attempt is on a schema of its own.
type fitting struct {
	// base returns the resource's schema with what it declares itself. blank returns it without.
	base, blank func() *declare.Schema
	// tables holds the lines of each table, in the order of declaring, in which the later counts.
	tables [][]*line
	// misfits holds the lines that are skipped, and why.
	misfits       map[*line]error
	disagreements []error
}

// concerning returns lines without those of patterns that name nothing in resource.
func concerning(lines []*line, resource *outline) []*line {
	return slices.DeleteFunc(lines, func(l *line) bool { return l.isPattern() && !resource.has(shape.ParsePath(l.path).Steps) })
}

func (f *fitting) lines() []*line { return slices.Concat(f.tables...) }

// schema returns the finished schema with the lines that fit. It is the last that base has returned.
func (f *fitting) schema() *declare.Schema {
	schema := f.attempt(nil)
	if len(schema.Mistakes) > 0 && slices.ContainsFunc(f.lines(), (*line).isPattern) {
		f.findMisfits()
		schema = f.attempt(nil)
	}
	before := len(f.lines())
	for i, lines := range f.tables {
		f.tables[i] = f.withoutDisagreements(lines)
	}
	if len(f.lines()) < before {
		f.findMisfits() // A line may have needed one that is gone.
		schema = f.attempt(nil)
	}
	schema.Mistakes = append(schema.Mistakes, f.disagreements...)
	return schema
}

// attempt declares the lines that are no misfits, and extra.
func (f *fitting) attempt(extra *line) *declare.Schema {
	schema := f.base()
	for _, l := range f.lines() {
		if l == extra || f.misfits[l] == nil {
			l.declareOn(schema)
		}
	}
	schema.Finish()
	return schema
}

// findMisfits starts with no pattern, and takes in rounds each line that fits beside those taken so far.
// So ManagedKeysOnly in an element fits in the round after the key that it needs. The lines of one
// round are not tried against each other: if they clash, that is a mistake, and neither wins.
func (f *fitting) findMisfits() {
	f.misfits = map[*line]error{}
	for _, l := range f.lines() {
		if l.isPattern() {
			f.misfits[l] = errNotTried
		}
	}
	for len(f.misfits) > 0 {
		known := f.attempt(nil).Mistakes
		var fitted []*line
		for l := range f.misfits {
			if added := firstAdded(known, f.attempt(l).Mistakes); added != nil {
				f.misfits[l] = added
			} else {
				fitted = append(fitted, l)
			}
		}
		if len(fitted) == 0 {
			return
		}
		for _, l := range fitted {
			delete(f.misfits, l)
		}
	}
}

var errNotTried = errors.New("it has not been tried")

// firstAdded returns the first of mistakes that is not among known, or nil.
func firstAdded(known, mistakes []error) error {
	for _, mistake := range mistakes {
		if !slices.ContainsFunc(known, func(err error) bool { return err.Error() == mistake.Error() }) {
			return mistake
		}
	}
	return nil
}

// withoutDisagreements takes out each two lines of one table's patterns that fit, and disagree. That is a
// mistake, unless the type's own entry says what holds for the attribute.
func (f *fitting) withoutDisagreements(lines []*line) []*line {
	dropped := map[*line]bool{}
	for i, first := range lines {
		for _, second := range lines[i+1:] {
			if !f.disagree(first, second) {
				continue
			}
			dropped[first], dropped[second] = true, true
			decides := func(l *line) bool { return !l.isPattern() && l.attribute() == first.attribute() }
			if !slices.ContainsFunc(lines, decides) {
				f.disagreements = append(f.disagreements, fmt.Errorf(
					"the patterns %q and %q disagree about %s. Narrow one, or give this type an entry of its own for that path",
					first.key, second.key, first.attribute()))
			}
		}
	}
	return slices.DeleteFunc(lines, func(l *line) bool { return dropped[l] })
}

func (f *fitting) disagree(first, second *line) bool {
	areRivals := first.isPattern() && second.isPattern() && first.key != second.key && first.attribute() == second.attribute()
	if !areRivals || f.misfits[first] != nil || f.misfits[second] != nil {
		return false
	}
	withFirst, withSecond := f.blank(), f.blank()
	first.declareOn(withFirst)
	second.declareOn(withSecond)
	return declare.Disagree(withFirst, withSecond, shape.ParsePath(first.attribute()))
}
