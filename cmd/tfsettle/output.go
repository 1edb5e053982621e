package main

import (
	"fmt"
	"go/format"
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/internal/advice"
)

const module = "github.com/tfsettle/tfsettle/"

// goFile returns a table for each provider, and after them the real differences.
func goFile(findings []advice.Finding, schemas *schemas) ([]byte, error) {
	var body strings.Builder
	providers := runs(findings, func(f advice.Finding) string { return f.Provider })
	var names []string
	for _, ofProvider := range providers {
		name := "fixes"
		if len(providers) > 1 {
			name = tableName(ofProvider[0].Provider, names)
		}
		names = append(names, name)
		writeTable(&body, name, ofProvider, schemas)
	}
	if len(providers) == 0 {
		body.WriteString("// These plans change no attribute of a resource that stays, and none forces a replacement.\nvar fixes = settleserver.Resources{}\n")
	}
	writeRealDifferences(&body, findings)
	return format.Source([]byte("package main\n\n" + imports(body.String()) + body.String()))
}

// runs splits findings wherever their key changes.
func runs(findings []advice.Finding, key func(advice.Finding) string) (all [][]advice.Finding) {
	for i, finding := range findings {
		if i == 0 || key(finding) != key(findings[i-1]) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], finding)
	}
	return all
}

var notInName = regexp.MustCompile(`^[^a-zA-Z]+|[^a-zA-Z0-9]`)

func tableName(provider string, taken []string) string {
	name := notInName.ReplaceAllString(path.Base(provider), "") + "Fixes"
	if slices.Contains(taken, name) {
		return fmt.Sprint(name, len(taken))
	}
	return name
}

func writeTable(out *strings.Builder, name string, findings []advice.Finding, schemas *schemas) {
	fmt.Fprintf(out, "// For %s.\n", advice.InComment(findings[0].Provider))
	if slices.ContainsFunc(findings, func(f advice.Finding) bool { return schemas.of(f.Provider, f.Type) == nil }) {
		out.WriteString("// Some paths are guessed from the values. To be sure of them, give the provider's schemas with -schema.\n")
	}
	fmt.Fprintf(out, "var %s = settleserver.Resources{\n", name)
	for _, ofType := range runs(findings, func(f advice.Finding) string { return f.Type }) {
		var lines []string
		for _, finding := range ofType {
			lines = append(lines, finding.Entry()...)
		}
		lead := "// " // An entry that holds only questions is empty, and would exempt its type from every pattern.
		if slices.ContainsFunc(ofType, func(f advice.Finding) bool { return f.Line != nil }) {
			lead = ""
		}
		if len(lines) > 0 {
			fmt.Fprintf(out, "%s%q: {\n%s\n%[1]s},\n", lead, ofType[0].Type, strings.Join(lines, "\n"))
		}
	}
	out.WriteString("}\n\n")
}

func writeRealDifferences(out *strings.Builder, findings []advice.Finding) {
	heading := "// These look like real differences, so they get no line. If one is still there after an apply, the\n" +
		"// service respells or drops the value: see normalize.Aliases, and planmodifiers.IgnoreAnswer.\n//\n"
	for _, f := range findings {
		if f.Real.Count > 0 {
			fmt.Fprintf(out, "%s//\t%s of %s. %s\n", heading, advice.InComment(f.Path), advice.InComment(f.Type), f.Real)
			heading = ""
		}
	}
}

// imports returns the imports that body uses outside its comments and strings.
func imports(body string) string {
	var words scanner.Scanner
	words.Init(token.NewFileSet().AddFile("", -1, len(body)), []byte(body), nil, 0)
	used := map[string]bool{}
	for _, kind, word := words.Scan(); kind != token.EOF; _, kind, word = words.Scan() {
		used[word] = used[word] || kind == token.IDENT
	}
	text := "import (\n"
	if used["time"] {
		text += "\"time\"\n\n"
	}
	for _, name := range []string{"normalize", "planmodifiers", "planmodifiers/settleserver"} {
		if used[path.Base(name)] {
			text += fmt.Sprintf("%q\n", module+name)
		}
	}
	return text + ")\n\n"
}
