package plantest

import (
	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
)

// T is the part of [testing.TB] that a Harness uses.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Option changes how [Harness.Plan], [Harness.Apply] and [Harness.Check] plan.
type Option interface{ option }

// option keeps the method that a step calls out of the documentation.
type option = step.Option

// IgnoreChanges is the lifecycle argument ignore_changes. Paths are written as there:
// "parameters", `tags["Owner"]`, "rule[0].port".
func IgnoreChanges(paths ...string) Option {
	return step.OptionFunc(func(options *step.Options) { options.IgnoreChanges = append(options.IgnoreChanges, paths...) })
}

// NoRefresh is the flag -refresh=false.
func NoRefresh() Option {
	return step.OptionFunc(func(options *step.Options) { options.NoRefresh = true })
}

// MarkSensitive says that the values of these top-level attributes come from sensitive
// variables. A mark that state lacks, or no longer needs, turns an empty plan into an update,
// for which Terraform plans twice and applies nothing. [Result.Diff] still shows the values.
func MarkSensitive(names ...string) Option {
	return step.OptionFunc(func(options *step.Options) { options.Sensitive = append(options.Sensitive, names...) })
}

// Meanwhile has [Harness.Apply] call do once the plan is made, as others may change the
// service while a saved plan waits. Nothing is refreshed after that.
func Meanwhile(do func()) Option {
	return step.OptionFunc(func(options *step.Options) { options.Meanwhile = do })
}

// Harness holds one resource instance and takes it through its life, a step at a
// time. It is not safe for concurrent use; separate harnesses are independent.
type Harness struct {
	t T
	*workspace
}

// workspace is what a Harness shares with the one that Try returns.
type workspace struct {
	target     Target
	connection *connection // nil until a step needs it
	stored     record
}

// New returns a Harness with no resource yet. A step that ends in an error fails t and
// prints the result. If t is nil, errors are only returned.
func New(t T, target Target) *Harness {
	if t == nil {
		t = silent{}
	}
	return &Harness{t, &workspace{target: target}}
}

// Try returns a Harness for the same resource whose steps return errors without
// failing the test.
func (h *Harness) Try() *Harness { return &Harness{silent{}, h.workspace} }

// Validate is terraform validate.
func (h *Harness) Validate(config Values) Result {
	h.t.Helper()
	return h.step("Validate", func(r *run) { r.configuration(config, tfschema.AtPlan) })
}

// Plan is terraform plan: it validates, refreshes and plans, and stores nothing.
func (h *Harness) Plan(config Values, options ...Option) Result {
	h.t.Helper()
	return h.step("Plan", func(r *run) { r.firstPlan(config, step.Collect(options)) })
}

// Apply is terraform apply: it does what Plan does, plans again with the unknown
// values known, and applies. A Replace deletes, then creates.
func (h *Harness) Apply(config Values, options ...Option) Result {
	h.t.Helper()
	return h.step("Apply", func(r *run) { r.apply(config, step.Collect(options)) })
}

// Refresh is terraform apply -refresh-only. The result describes the drift: NoOp,
// Update, or Delete if the resource is gone.
func (h *Harness) Refresh() Result {
	h.t.Helper()
	return h.step("Refresh", (*run).refreshOnly)
}

// Import forgets the present state, and then is terraform import.
func (h *Harness) Import(id string) Result {
	h.t.Helper()
	return h.step("Import", func(r *run) { r.importByID(id) })
}

// Destroy is terraform destroy.
func (h *Harness) Destroy() Result {
	h.t.Helper()
	return h.step("Destroy", (*run).destroy)
}

// ReadData reads one of the provider's data sources, as a data block does, into
// [Result.Data]. It leaves the resource alone, and the target need not name one.
func (h *Harness) ReadData(typeName string, config Values) Result {
	h.t.Helper()
	return h.providerStep("ReadData", func(r *run) { r.readData(typeName, config) })
}

// State returns what is stored.
func (h *Harness) State() State { return h.stored.State }

// SetState replaces what is stored, for instance with what an older release wrote. The
// next step passes it through the provider's state upgrade.
func (h *Harness) SetState(state State) Result {
	h.t.Helper()
	return h.step("SetState", func(r *run) { r.restore(state) })
}

// Switch hands the stored state to another server, as a provider upgrade does.
func (h *Harness) Switch(target Target) { h.target, h.connection = target, nil }

// step is [Harness.providerStep] for a body that needs the target's resource type.
func (h *Harness) step(name string, body func(*run)) Result {
	h.t.Helper()
	return h.providerStep(name, func(r *run) {
		if r.offers(r.resources, r.TypeName, "Invalid resource type") {
			body(r)
		}
	})
}

func (h *Harness) providerStep(name string, body func(*run)) Result {
	h.t.Helper()
	r := &run{connection: h.connection, stored: &h.stored}
	if r.connection != nil || r.connect(h.target) {
		h.connection = r.connection
		body(r)
	}
	r.result.State = h.State()
	if r.failed() {
		h.t.Fatalf("plantest: %s failed:\n%s", name, r.result)
	}
	return r.result
}

type silent struct{}

func (silent) Helper()               {}
func (silent) Fatalf(string, ...any) {}
