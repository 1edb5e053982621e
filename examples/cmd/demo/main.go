// Command demo plans five well-known provider faults on resources written with the stock
// framework and on ones that use tfsettle, and prints what each plan said. It runs on
// plantest, unless TFSETTLE_CLI names a terraform or tofu.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/examples/stock"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type newServer = func() tfprotov6.ProviderServer

var (
	withStock    = providerserver.NewProtocol6(stock.New())
	withTfsettle = settleserver.NewProtocol6(provider.New())
)

func main() {
	if err := run(os.Stdout, os.Getenv(runner.Variable)); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, clis string) error {
	if clis == "" || clis == "none" {
		return compare(out, runner.Plantest(), withTfsettle)
	}
	for _, name := range filepath.SplitList(clis) {
		cli, err := runner.CLI(name)
		if err != nil {
			return fmt.Errorf("%s: %w", runner.Variable, err)
		}
		if err := compare(out, cli, withTfsettle); err != nil {
			return err
		}
	}
	return nil
}

// compare prints the table, and returns an error for each wrong plan of ours.
func compare(out io.Writer, e runner.Engine, ours newServer) error {
	const columns = "%-52s %-20s %s\n"
	var table strings.Builder
	fmt.Fprintf(&table, columns, "Plans by "+e.Name(), "stock framework", "with tfsettle")
	var wrong []error
	for _, s := range stories {
		before, errBefore := s.plan(e, withStock)
		after, errAfter := s.plan(e, ours)
		if err := cmp.Or(errBefore, errAfter); err != nil {
			return fmt.Errorf("%s: %w", s.typeName, err)
		}
		fmt.Fprintf(&table, "\n%s\n", s.title)
		for i, q := range s.questions {
			fmt.Fprintf(&table, columns, "  "+q.text, q.describe(before[i]), q.describe(after[i]))
			if after[i].Action != q.right {
				wrong = append(wrong, fmt.Errorf("%s: %s: planned %s, not %s", s.typeName, q.text, after[i].Action, q.right))
			}
		}
	}
	_, err := fmt.Fprintln(out, table.String())
	return errors.Join(append(wrong, err)...)
}

// plan returns the plan for each question, made against a fresh service.
func (s story) plan(e runner.Engine, server newServer) ([]plantest.Result, error) {
	dir, err := os.MkdirTemp("", "tfsettle-demo")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "cloud.json")
	if err := cloud.Open(file).CreateLoadBalancer(cloud.LoadBalancer{Name: existingLoadBalancer}); err != nil {
		return nil, err
	}

	session := e.Start(nil, plantest.Target{Server: server(), TypeName: s.typeName, ProviderConfig: values{"cloud_file": file}})
	defer session.Close()
	if err := session.Apply(s.config).Err(); err != nil {
		return nil, err
	}
	var plans []plantest.Result
	for _, q := range s.questions {
		plan := session.Plan(plantest.With(s.config, q.edits))
		if err := plan.Err(); err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

func (q question) describe(plan plantest.Result) string {
	text := string(plan.Action)
	if plan.Action == plantest.NoOp {
		text = "no changes"
	}
	if len(plan.Warnings()) > 0 {
		text += ", with a warning"
	}
	if plan.Action != q.right {
		text += " (wrong)"
	}
	return text
}
