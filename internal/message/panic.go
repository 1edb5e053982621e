package message

import (
	"fmt"
	"runtime"
	"strings"
)

// Panicked describes a panic in an author's code. Call it in the deferred function that
// recovered. It says where the panic was, and what it held only if the runtime raised it:
// anything else may hold a secret.
func Panicked(recovered any) error {
	what := fmt.Sprintf("a panic with a %T", recovered)
	if err, ok := recovered.(runtime.Error); ok {
		what = "a panic (" + err.Error() + ")"
	}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/runtime") {
			return fmt.Errorf("%s in %s, at %s:%d", what, frame.Function, frame.File, frame.Line)
		}
	}
	return fmt.Errorf("%s", what)
}
