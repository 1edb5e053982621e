package plantest

import (
	"fmt"

	"github.com/tfsettle/tfsettle/internal/step"
)

// Promise is what users expect of any resource. Same and Different hold edits to
// Config, which apply as in [With].
type Promise struct {
	// Config is applied, and must then plan nothing.
	Config Values
	// ImportID returns the ID under which the applied resource can be imported. If it
	// is nil, import is not checked.
	ImportID func(state Values) string
	// Same are other spellings of Config. Each must plan nothing.
	Same []Values
	// Different are real changes. Each must plan something.
	Different []Values
}

// Check applies the promise's Config and plans it again, and with each edit. It then
// imports the resource and repeats those plans. It reports every plan that breaks the
// promise, with its diff, and leaves the applied resource in the state.
func (h *Harness) Check(promise Promise) Result {
	h.t.Helper()
	return h.step("Check", func(r *run) {
		r.apply(promise.Config, step.Options{})
		if r.failed() {
			return
		}
		r.result = Result{Diagnostics: r.result.Diagnostics}
		r.checkPlans(promise, "after apply")
		if promise.ImportID == nil {
			return
		}
		imported := &run{connection: r.connection, stored: new(record)}
		imported.importByID(promise.ImportID(r.stored.Values))
		if !imported.failed() {
			imported.checkPlans(promise, "after import")
		}
		r.result.Diagnostics = append(r.result.Diagnostics, imported.result.Diagnostics...)
	})
}

func (r *run) checkPlans(promise Promise, when string) {
	check := func(name string, edits Values, wantQuiet bool) {
		trial := &run{connection: r.connection, stored: r.stored}
		trial.firstPlan(With(promise.Config, edits), step.Options{})
		switch quiet := trial.result.Action == NoOp; {
		case trial.failed():
			r.fail(trial.result.Failure(), fmt.Sprintf("%s cannot be planned %s", name, when), trial.result.String())
		case wantQuiet && !quiet:
			r.fail(BrokenPromise, fmt.Sprintf("%s plans a change %s", name, when), trial.result.String())
		case !wantQuiet && quiet:
			r.fail(BrokenPromise, fmt.Sprintf("%s plans nothing %s", name, when), "")
		}
	}
	check("Config", nil, true)
	for i, edits := range promise.Same {
		check(fmt.Sprintf("Same[%d]", i), edits, true)
	}
	for i, edits := range promise.Different {
		check(fmt.Sprintf("Different[%d]", i), edits, false)
	}
}
