package plantest

import "strings"

// applyInPlace applies an edit that plans an update, since a plan cannot show what Update returns. It
// reports whether Config is applied again afterwards.
func (c checker) applyInPlace(name string, edits Values) bool {
	update := c.anotherRun()
	if update.apply(With(c.Config, edits), c.options); update.failed() {
		c.fail(update.result.Failure(), name+" cannot be applied", update.result.String())
	} else if next := c.try(name, edits); !next.failed() && next.result.Action != NoOp {
		// SDKv2 is forgiven an inconsistent result, so only the next plan shows it.
		next.mismatch.byService = true
		c.fail(BrokenPromise, name+" plans a change once it is applied", strings.TrimSpace(next.result.String()+"\n"+next.mismatch.advice(c.schema)))
	}
	return c.returnToConfig(name)
}

// returnToConfig starts anew if the service has no way back, as from a disk that has grown.
func (c checker) returnToConfig(name string) bool {
	back := c.anotherRun()
	if back.apply(c.Config, c.options); !back.failed() {
		return true
	}
	anew := c.anotherRun()
	if anew.destroy(); !anew.failed() {
		anew.apply(c.Config, c.options)
	}
	if anew.failed() {
		c.fail(anew.result.Failure(), "Config cannot be applied again after "+name, anew.result.String())
	}
	return !anew.failed()
}

// anotherRun has the checker's state, and a result of its own.
func (c checker) anotherRun() *run { return &run{connection: c.connection, stored: c.stored} }
