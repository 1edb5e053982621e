package plantest

import (
	"fmt"
	"strings"

	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Promise is what users expect of any resource. Same and Different hold edits to
// Config, which apply as in [With].
type Promise struct {
	// Config is applied, and must then plan nothing.
	Config Values
	// ImportID returns the ID under which the applied resource can be imported. If it
	// is nil, import is not checked.
	ImportID func(state Values) string
	// ImportIgnore are paths that an import cannot recover, such as "timeouts". The plans
	// after the import have them in ignore_changes, and leave out each of Different that
	// changes nothing else.
	ImportIgnore []string
	// Same are other spellings of Config. Each must plan nothing.
	Same []Values
	// Different are real changes. Each must plan something.
	Different []Values
}

// Check applies the promise's Config and plans it again, and with each edit. It then
// imports the resource and repeats those plans. It reports every plan that breaks the
// promise, with its diff and with the rules and modifiers that would keep it. The edits are
// tried only where Config is quiet. It leaves the applied resource in the state.
func (h *Harness) Check(promise Promise) Result {
	h.t.Helper()
	return h.step("Check", func(r *run) {
		if r.apply(promise.Config, step.Options{}); r.failed() {
			if advice := r.mismatch.advice(r.schema); advice != "" && r.result.Failure() == InconsistentResult {
				r.fail(BrokenPromise, "The service answers Config with other values", advice)
			}
			return
		}
		r.result = Result{Diagnostics: r.result.Diagnostics}
		r.checkPlans(promise, false)
		if promise.ImportID == nil {
			return
		}
		imported := &run{connection: r.connection, stored: new(record)}
		imported.importByID(promise.ImportID(r.stored.Values))
		if !imported.failed() {
			imported.checkPlans(promise, true)
		}
		r.result.Diagnostics = append(r.result.Diagnostics, imported.result.Diagnostics...)
	})
}

func (r *run) checkPlans(promise Promise, imported bool) {
	when, ignored := "after apply", []string(nil)
	if imported {
		when, ignored = "after import", promise.ImportIgnore
	}
	check := func(name string, edits Values, wantQuiet bool) (quiet bool) {
		trial := &run{connection: r.connection, stored: r.stored}
		trial.firstPlan(With(promise.Config, edits), step.Options{IgnoreChanges: ignored})
		trial.mismatch.byService, trial.mismatch.imported = edits == nil, imported
		switch quiet = trial.result.Action == NoOp && !trial.failed(); {
		case trial.failed():
			r.fail(trial.result.Failure(), fmt.Sprintf("%s cannot be planned %s", name, when), trial.result.String())
		case wantQuiet && !quiet:
			detail := strings.TrimSpace(trial.result.String() + "\n" + trial.mismatch.advice(r.schema))
			r.fail(BrokenPromise, fmt.Sprintf("%s plans a change %s", name, when), detail)
		case !wantQuiet && quiet && !trial.ignoresAll(promise.Config, edits, ignored):
			r.fail(BrokenPromise, fmt.Sprintf("%s plans nothing %s", name, when), "")
		}
		return quiet
	}
	if !check("Config", nil, true) {
		return // Every edit would show the same diff again.
	}
	for i, edits := range promise.Same {
		check(fmt.Sprintf("Same[%d]", i), edits, true)
	}
	for i, edits := range promise.Different {
		check(fmt.Sprintf("Different[%d]", i), edits, false)
	}
}

// ignoresAll reports whether edits change config only at the ignored paths.
func (r *run) ignoresAll(config, edits Values, ignored []string) bool {
	if len(ignored) == 0 {
		return false
	}
	paths, _ := r.ignoredPaths(ignored)
	before, _ := r.configuration(config, tfschema.AtApply)
	after, _ := r.configuration(With(config, edits), tfschema.AtApply)
	return !r.failed() && tfvalue.Equal(before, ignoreChanges(paths, before, after))
}
