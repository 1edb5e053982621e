// Command tfsettle reads noisy plans, and prints the table of fixes that ends the noise.
//
//	terraform plan -out=saved
//	terraform show -json saved > plan.json
//	terraform providers schema -json > schema.json
//	tfsettle suggest -schema schema.json plan.json
//
// It needs no provider and no credentials. docs/suggest.md explains the output.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/tfsettle/tfsettle/internal/advice"
)

const usage = `usage: tfsettle suggest [-schema schema.json] plan.json...

Prints the table of fixes that ends the noise in the plans. With terraform or tofu:

	terraform plan -out=saved
	terraform show -json saved > plan.json
	terraform providers schema -json > schema.json
`

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (exitCode int) {
	schemaFile, planFiles, err := parseArguments(args)
	if errors.Is(err, flag.ErrHelp) {
		_, _ = io.WriteString(stdout, usage)
		return 0
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "tfsettle: %v\n%s", err, usage)
		return exitUsage
	}
	if err := suggest(schemaFile, planFiles, stdout); err != nil {
		_, _ = fmt.Fprintf(stderr, "tfsettle: %v\n", err)
		return exitFailure
	}
	return 0
}

func parseArguments(args []string) (schemaFile string, planFiles []string, err error) {
	flags := flag.NewFlagSet("tfsettle", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&schemaFile, "schema", "", "")
	var words []string
	for len(args) > 0 { // The flag may stand anywhere.
		if err := flags.Parse(args); err != nil {
			return "", nil, err
		}
		if args = flags.Args(); len(args) > 0 {
			words, args = append(words, args[0]), args[1:]
		}
	}
	switch {
	case len(words) > 0 && words[0] == "help":
		return "", nil, flag.ErrHelp
	case len(words) == 0 || words[0] != "suggest":
		return "", nil, errors.New("the only command is suggest")
	case len(words) == 1:
		return "", nil, errors.New("name at least one plan")
	}
	return schemaFile, words[1:], nil
}

func suggest(schemaFile string, planFiles []string, out io.Writer) error {
	schemas, err := readSchemas(schemaFile)
	if err != nil {
		return err
	}
	var instances []*advice.Instance
	var holders []advice.Holder
	for _, name := range planFiles {
		plan, err := readPlan(name)
		if err != nil {
			return err
		}
		found, err := instancesOf(plan, schemas)
		if err != nil {
			return err
		}
		instances, holders = append(instances, found...), append(holders, holdersOf(plan, schemas, found)...)
	}
	source, err := goFile(advice.Advise(instances, holders...), schemas)
	if err == nil {
		_, err = out.Write(source)
	}
	return err
}
