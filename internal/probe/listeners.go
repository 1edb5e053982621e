package probe

import "context"

// IsAttached reports whether ctx carries a Log, as it does under plantest.
func IsAttached(ctx context.Context) bool { return ctx.Value(logKey{}) != nil }

type debugLogKey struct{}

// WithDebugLog turns the server's debug lines on for one call, as TF_LOG does for the whole process.
func WithDebugLog(ctx context.Context) context.Context {
	return context.WithValue(ctx, debugLogKey{}, true)
}

// WantsDebugLog reports whether ctx comes from [WithDebugLog].
func WantsDebugLog(ctx context.Context) bool { return ctx.Value(debugLogKey{}) != nil }
