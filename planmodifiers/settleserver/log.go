package settleserver

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// isLogged reports whether anyone will see a debug line. The logger cannot tell: a provider writes at
// every level, and Terraform drops what was not asked for. So this reads the variables as Terraform and
// terraform-plugin-testing do, for which a level that they do not know is TRACE.
func isLogged(ctx context.Context) bool {
	level := cmp.Or(os.Getenv("TF_LOG_PROVIDER"), os.Getenv("TF_LOG"), "OFF")
	isAboveDebug := slices.ContainsFunc([]string{"OFF", "ERROR", "WARN", "INFO"}, func(name string) bool { return strings.EqualFold(name, level) })
	return !isAboveDebug || os.Getenv("TF_ACC_LOG_PATH") != "" || probe.WantsDebugLog(ctx)
}

// isTested reports whether the call comes from plantest or an acceptance test, and so from the provider's author.
func isTested(ctx context.Context) bool { return probe.IsAttached(ctx) || os.Getenv("TF_ACC") != "" }

// logger returns a function that writes a debug line about the instance that state is of. The protocol
// gives no address, so it goes by the ID or the name, as Terraform's "Refreshing state" line does.
func (c *call) logger(state tftypes.Value) func(format string, arguments ...any) {
	instance := c.resource.typeName
	for _, name := range []string{"id", "name"} {
		if text := c.plainText(state, name); text != "" {
			instance += fmt.Sprintf(" [%s=%q]", name, text)
			break
		}
	}
	return func(format string, arguments ...any) {
		tflog.Debug(c.Context, "tfsettle: "+instance+": "+fmt.Sprintf(format, arguments...))
	}
}

// plainText returns the string in an attribute of state, or "" if that is a secret or is made from one.
func (c *call) plainText(state tftypes.Value, name string) (text string) {
	n := c.Root.Fields[name]
	if n == nil || n.MayBeSecret() || n.In(state, name).As(&text) != nil {
		return ""
	}
	var leaks func(*shape.Node, tftypes.Value) bool
	leaks = func(n *shape.Node, value tftypes.Value) bool {
		var secret string
		if value.As(&secret) == nil {
			return n.MayBeSecret() && secret != "" && strings.Contains(text, secret)
		}
		return n.AnyPart(value, leaks)
	}
	if leaks(c.Root, state) {
		return ""
	}
	return text
}

// explainPlan says what a plan hid, what it decided, and why each rule that did not hold did not.
func (c *call) explainPlan(result *plan.Result) {
	logs, tests := isLogged(c.Context), isTested(c.Context)
	if !logs && !tests {
		return
	}
	log := func(string, ...any) {}
	if logs {
		log = c.logger(c.Prior)
		for _, line := range result.Hidden() {
			log("the plan hides a difference at %s", line)
		}
		for _, line := range result.Decisions() {
			log("%s", line)
		}
	}
	say := func(path, line string) {
		log("%s is still a diff: %s", path, line)
		probe.Explain(c.Context, path, line)
	}
	result.Explain(say, func(path string) { say(path, probe.OnlyRespelled) })

	// The provider may be right, as with a StateFunc's hash or a suppressor that knows more than the rule. We
	// cannot tell that from a real change, and a user who was warned in every plan could do nothing about it.
	for _, path := range result.Overruled() {
		detail := path + " differs from state by its rule, and the provider's own suppressor or StateFunc plans no change. " +
			"If the rule is right, add ShowSuppressedChange beside it. If the provider is, remove or widen the rule."
		if log("%s", detail); tests {
			c.Report(message.Diagnostic{Warning: true, Summary: "The provider hides more than the rule", Detail: detail})
		}
	}
}

// explainRead says where state does not take the provider's answer.
func (c *call) explainRead(state, answered tftypes.Value) {
	if isLogged(c.Context) {
		log := c.logger(state)
		for _, path := range c.differences(c.Root, "", state, answered) {
			log("the read hides a difference at %s: state does not take the service's answer", strings.TrimPrefix(path, "."))
		}
	}
}

// differences returns the attributes under path at which two values of n differ. It stops at a
// set, a map and a secret, where a path would hold values.
func (c *call) differences(n *shape.Node, path string, a, b tftypes.Value) (paths []string) {
	hasParts := n.Nested && !n.IsSecret() && tfvalue.Present(a) && tfvalue.Present(b)
	areBothUnset := !n.Nested && c.MayBeUnset(n, a) && c.MayBeUnset(n, b) // To SDKv2, "" and false are null.
	switch {
	case areBothUnset, tfvalue.Equal(a, b):
	case hasParts && n.Element == nil:
		for _, field := range n.Children() {
			paths = append(paths, c.differences(field, path+"."+field.Name, field.In(a, field.Name), field.In(b, field.Name))...)
		}
	case hasParts && n.Type.Is(tftypes.List{}) && len(tfvalue.Elements(a)) == len(tfvalue.Elements(b)):
		for i, element := range tfvalue.Elements(a) {
			paths = append(paths, c.differences(n.Element, fmt.Sprintf("%s[%d]", path, i), element, n.Element.At(b, i))...)
		}
	default:
		paths = []string{path}
	}
	return paths
}
