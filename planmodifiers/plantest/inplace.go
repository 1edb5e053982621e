package plantest

import (
	"strings"

	"github.com/tfsettle/tfsettle/internal/tfschema"
)

// applyInPlace applies an edit that plans an update, since a plan cannot show what Update returns. It
// reports whether Config is applied again afterwards.
func (c checker) applyInPlace(name string, edits Values) bool {
	update, config := c.anotherRun(), With(c.Config, edits)
	if update.apply(config, c.options); update.failed() {
		c.fail(update.result.Failure(), name+" cannot be applied", update.result.String())
	} else {
		c.checkApplied(name, config)
	}
	return c.returnToConfig(name)
}

// checkApplied plans config again, with its unknowns known by now. SDKv2 is forgiven an inconsistent
// result, so only this plan shows one.
func (c checker) checkApplied(name string, config Values) {
	next := c.anotherRun()
	switch next.planAs(tfschema.AtApply, config, c.options); {
	case next.failed():
		c.fail(next.result.Failure(), name+" cannot be planned once it is applied", next.result.String())
	case next.result.Action != NoOp:
		next.mismatch.byService = true
		c.fail(BrokenPromise, name+" plans a change once it is applied", strings.TrimSpace(next.result.String()+"\n"+next.mismatch.advice(c.schema)))
	}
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
