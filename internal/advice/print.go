package advice

import (
	"fmt"
	"strconv"
	"strings"
)

// Entry returns the finding's part of a settleserver.Attributes, as lines of Go. A question is
// commented out, so that a table hides nothing that nobody has vouched for.
func (f Finding) Entry() (lines []string) {
	if f.Line != nil {
		lines = append(f.Line.comments(), f.Line.entry(f.Path))
	}
	if f.Question != nil {
		lines = append(lines, f.Question.comments()...)
		lead := "// If so, use this line:"
		if f.Line != nil {
			lead = "// If so, use this line in place of the one above:"
		}
		lines = append(lines, "// Question: "+InComment(strings.Join(f.Question.Asks, " ")), lead, "// "+f.Question.entry(f.Path))
	}
	return lines
}

func (l *Line) comments() []string {
	var lines []string
	if l.Address != "" { // plantest has one instance, with no address.
		lines = append(lines, "// "+l.String())
	}
	for _, note := range l.Notes {
		lines = append(lines, "// "+InComment(note))
	}
	return lines
}

func (l *Line) entry(path string) string {
	return strconv.Quote(path) + ": {" + strings.Join(l.Declarations, ", ") + "},"
}

// String returns a sentence that is safe in a comment.
func (i Instances) String() string {
	text := fmt.Sprintf("%d instances, such as %s.", i.Count, InComment(i.Address))
	if i.Count == 1 {
		text = fmt.Sprintf("1 instance: %s.", InComment(i.Address))
	}
	if i.Replaces {
		return "Forces replacement. " + text
	}
	return text
}

// InComment returns text so that it cannot end a line comment, or be an error in one.
func InComment(text string) string {
	if isPrintable(text) {
		return text
	}
	return strconv.Quote(text)
}
