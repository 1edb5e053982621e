package plantest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Promise is what users expect of any resource. Same, Different, InPlace and Replaces hold
// edits to Config, which apply as in [With].
type Promise struct {
	// Config is applied, and must then plan nothing.
	Config Values
	// ImportID returns the ID under which the applied resource can be imported. If it
	// is nil, import is not checked.
	ImportID func(state Values) string
	// ImportIgnore are paths that an import cannot recover, such as "timeouts" or
	// "user[*].password". The plans after the import have them in ignore_changes, and leave
	// out each real change that changes nothing else.
	ImportIgnore []string
	// Same are other spellings of Config. Each must plan nothing, or an update that the server
	// stores without calling the provider. To learn that, Check applies such an update. If it does
	// reach the provider, Check applies Config again.
	Same []Values
	// Different are real changes. Each must plan something.
	Different []Values
	// InPlace are real changes that must plan an update, and not a replacement. Each is also
	// planned beside each of Same that edits other attributes, which must add nothing to its plan.
	// At the end each is applied, must then plan nothing, and is undone by applying Config.
	InPlace []Values
	// Replaces are real changes that must plan a replacement.
	Replaces []Values
}

// Check applies the promise's Config and plans it again, and with each edit. It then
// imports the resource and repeats those plans. It reports every plan that breaks the
// promise, with its diff and with the declarations that would keep it. The edits are tried only
// where Config is quiet. Last it applies the edits in InPlace. It leaves Config applied.
//
// The options hold for the apply and for every plan.
func (h *Harness) Check(promise Promise, options ...Option) Result {
	h.t.Helper()
	planning := step.Collect(options)
	return h.step("Check", func(r *run) {
		if r.apply(promise.Config, planning); r.failed() {
			return
		}
		r.result = Result{Diagnostics: r.result.Diagnostics}
		c := checker{run: r, Promise: promise, options: planning}
		updates := c.checkPlans()
		if promise.ImportID != nil {
			c.checkImport()
		}
		for _, i := range updates { // They change the service, so they come last.
			if !c.applyInPlace(fmt.Sprintf("InPlace[%d]", i), promise.InPlace[i]) {
				return
			}
		}
	})
}

func (c checker) checkImport() {
	imported := checker{run: &run{connection: c.connection, stored: new(record)}, Promise: c.Promise, options: c.options, imported: true}
	imported.importByID(c.ImportID(c.stored.Values))
	if imported.ImportIgnore = imported.everyElement(c.ImportIgnore, c.Config); !imported.failed() {
		imported.options.IgnoreChanges = slices.Concat(c.options.IgnoreChanges, imported.ImportIgnore)
		imported.checkPlans()
	}
	c.result.Diagnostics = append(c.result.Diagnostics, imported.result.Diagnostics...)
}

// checker makes a promise's plans from one state, and adds what breaks it to its run's result.
type checker struct {
	*run
	Promise
	options  step.Options
	imported bool // the state comes from the import, and not from the apply
}

// respelling is one of Same that is quiet by itself.
type respelling struct {
	name   string
	edits  Values
	stored []string // the paths that its plan changes, for an update that only stores them
}

// checkPlans returns the indexes of the edits in InPlace that do plan an update.
func (c checker) checkPlans() (updates []int) {
	if _, quiet := c.checkQuiet("Config", nil); !quiet {
		return nil // Every edit would show the same diff again.
	}
	var respellings []respelling
	for i, edits := range c.Same {
		name := fmt.Sprintf("Same[%d]", i)
		if stored, quiet := c.checkQuiet(name, edits); quiet {
			respellings = append(respellings, respelling{name, edits, stored})
		}
	}
	for i, edits := range c.Different {
		c.checkShows(fmt.Sprintf("Different[%d]", i), edits)
	}
	for i, edits := range c.InPlace {
		if c.checkInPlace(fmt.Sprintf("InPlace[%d]", i), edits, respellings) {
			updates = append(updates, i)
		}
	}
	for i, edits := range c.Replaces {
		name := fmt.Sprintf("Replaces[%d]", i)
		if result := c.checkShows(name, edits); result.Action == Update {
			c.broken(name, "plans no replacement", result.String())
		}
	}
	return updates
}

func (c checker) checkQuiet(name string, edits Values) (stored []string, quiet bool) {
	trial := c.try(name, edits)
	if trial.failed() || trial.result.Action == NoOp {
		return nil, !trial.failed()
	}
	// What has just been applied has nothing left to store.
	if mayStore := edits != nil || c.imported; mayStore && trial.result.Action == Update && c.onlyStores(edits) {
		return trial.result.Changed, true
	}
	trial.mismatch.byService, trial.mismatch.isImported = edits == nil && !c.imported, c.imported
	advice := trial.mismatch.advice(c.schema)
	if c.imported && edits == nil {
		advice = strings.TrimSpace(advice + "\nIf no import can recover a value, add its path to ImportIgnore.")
	}
	c.broken(name, "plans a change", strings.TrimSpace(trial.result.String()+"\n"+advice))
	return nil, false
}

// onlyStores applies Config with edits, and reports whether that left the provider alone and
// made the next plan empty. The later plans start from the result only if there were no edits.
func (c checker) onlyStores(edits Values) bool {
	state, config := *c.stored, With(c.Config, edits)
	trial := &run{connection: c.connection, stored: &state}
	trial.apply(config, c.options)
	if trial.calledProvider {
		if edits != nil { // The service may have other values than the later plans expect.
			(&run{connection: c.connection, stored: &state}).apply(c.Config, c.options)
		}
		if !c.imported {
			*c.stored = state
		}
		return false
	}
	if next, planned := trial.firstPlan(config, c.options); !planned || next.action != NoOp {
		return false
	}
	if edits == nil {
		*c.stored = state
	}
	return true
}

// checkShows returns the plan, or the zero Result if that has failed.
func (c checker) checkShows(name string, edits Values) Result {
	trial := c.try(name, edits)
	if trial.failed() {
		return Result{}
	}
	if trial.result.Action == NoOp && (!c.imported || !trial.ignoresAll(c.Config, edits, c.ImportIgnore)) {
		c.broken(name, "plans nothing", "")
	}
	return trial.result
}

func (c checker) checkInPlace(name string, edits Values, respellings []respelling) (updates bool) {
	alone := c.checkShows(name, edits)
	if alone.Action == Replace {
		c.broken(name, "plans a replacement", alone.String())
	}
	if alone.Action != Update {
		return false
	}
	for _, same := range respellings {
		both := With(edits, same.edits)
		if overlap := len(both) < len(edits)+len(same.edits); overlap {
			continue
		}
		name := name + " beside " + same.name
		trial := c.try(name, both)
		if trial.failed() {
			continue
		}
		sameChanges := slices.Equal(trial.realChanges(trial.result.Changed, same.stored), trial.realChanges(alone.Changed, same.stored))
		if trial.result.Action != Update || !sameChanges {
			c.broken(name, "plans something else", fmt.Sprintf("%s\nWithout %s, the plan is: %s", trial.result, same.name, alone))
		}
	}
	return true
}

// realChanges returns paths without those that are only stored, and without the respellings
// that Terraform did not let r's plan hide.
func (r *run) realChanges(paths, stored []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		for attribute, line := range r.mismatch.explanations {
			if line == probe.OnlyRespelled && (path == attribute || strings.HasPrefix(path, attribute+"[")) {
				return true
			}
		}
		return slices.Contains(stored, path)
	})
}

// try plans Config with edits, and reports it if that fails.
func (c checker) try(name string, edits Values) *run {
	trial := c.anotherRun()
	if trial.firstPlan(With(c.Config, edits), c.options); trial.failed() {
		c.fail(trial.result.Failure(), c.summary(name, "cannot be planned"), trial.result.String())
	}
	return trial
}

func (c checker) broken(name, fault, detail string) {
	c.fail(BrokenPromise, c.summary(name, fault), detail)
}

func (c checker) summary(name, fault string) string {
	if c.imported {
		return name + " " + fault + " after import"
	}
	return name + " " + fault + " after apply"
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
