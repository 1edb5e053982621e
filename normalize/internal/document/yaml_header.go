package document

import (
	"slices"
	"strings"
)

// The starts of a first line that picks the program that reads a text, in lower case.
var (
	// The text is YAML for that program.
	yamlHandlers = []string{"#cloud-config", "#%"}
	// The text is a script, a template or a list, in which quotes, comments and line breaks count.
	otherHandlers = []string{
		"#!", "#@", "## template:", "##template:", "#include", "#cloud-boothook", "#part-handler", "#upstart-job", "#ps1",
		"content-type: multipart/", "mime-version:",
	}
)

// Header returns the first line of a YAML text if it may be more than a comment, which is
// when no space follows its "#". It includes what comes before the "#", since that can stop
// a program from seeing it. It also reports whether the line is known to pick a handler.
func Header(source string) (header string, picksHandler bool) {
	rest := strings.TrimLeft(source, byteOrderMark+whiteSpace)
	if len(rest) < 2 || rest[0] != '#' || strings.IndexByte(whiteSpace, rest[1]) >= 0 {
		return "", false
	}
	end := len(source)
	if lineEnd := strings.IndexAny(rest, "\r\n"); lineEnd >= 0 {
		end -= len(rest) - lineEnd
	}
	return strings.TrimRight(source[:end], whiteSpace), startsWithAny(source, yamlHandlers)
}

// IsScript reports whether the first line of a text hands it to a program that does not read it as YAML.
func IsScript(source string) bool { return startsWithAny(source, otherHandlers) }

func startsWithAny(source string, starts []string) bool {
	source = strings.TrimLeft(source, byteOrderMark+whiteSpace)
	return slices.ContainsFunc(starts, func(start string) bool {
		return len(source) >= len(start) && strings.EqualFold(source[:len(start)], start)
	})
}
