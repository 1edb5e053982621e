package advice

import (
	"regexp"
	"slices"
	"strings"
)

// What a name or a value is taken for, by its look.
var (
	identityWords = []string{"name", "key", "id", "arn"}
	secretWords   = []string{"password", "passphrase", "secret", "token", "credential", "credentials", "apikey"}
	proseWords    = []string{"description", "comment", "note", "notes", "title", "display", "message"}
	tagWords      = []string{"tags", "labels", "annotations"}
	variableWords = []string{"env", "environment", "variables"}
	orderWords    = []string{"command", "args", "arguments", "entrypoint", "order", "ordered", "priority", "rule", "rules", "step", "steps"}
	defaultWords  = []string{"default", "unspecified", "none", "auto", "automatic", "latest", "inherit", "unset"}
	// clientWords name arguments that only the provider reads.
	clientWords = []string{"file", "filename", "force", "skip", "wait"}
	stampWords  = []string{"created", "creation", "updated", "modified", "etag", "uid", "revision", "generation", "timestamp"}
)

// word splits snake_case, kebab-case and camelCase.
var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

func wordsOf(name string) []string {
	words := word.FindAllString(name[:min(len(name), longestQuote)], -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

func hasWord(name string, words []string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(words, word) })
}

func (p *place) isNamed(words ...string) bool { return hasWord(p.name, words) }

func isIdentity(name string) bool { return hasWord(name, identityWords) }

func isDefaultWord(text string) bool {
	return slices.Contains(defaultWords, strings.ToLower(text)) || strings.HasSuffix(text, "_UNSPECIFIED") || strings.HasSuffix(text, "_DEFAULT")
}

var identifier = regexp.MustCompile(`^[a-z]+-[0-9a-f]*\d[0-9a-f]*$`)

// particular matches what belongs to one resource or one user: prose, an ARN, a URL, an ID, an address or a date.
var particular = regexp.MustCompile(`\w \w|\n|^arn:|://|[0-9a-f]{12}|\d+\.\d+\.\d+\.\d+|\d{4}-\d\d-\d\d|` + identifier.String())

// mayBeDefault reports whether a service might give v to every resource alike.
func mayBeDefault(v *Value) bool {
	return len(v.text) <= longestQuote && (v.kind != stringKind || !particular.MatchString(v.text)) && v.all(mayBeDefault)
}
