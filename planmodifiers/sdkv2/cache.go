package sdkv2

import (
	"runtime"
	"sync"
	"weak"
)

// perCall keeps one T for each *schema.ResourceData, for as long as that lives. The SDK
// makes a new one for every plan and apply, uses it on one goroutine, and never changes
// its raw values. A weak pointer differs from all earlier ones even if its address is
// reused, so an entry cannot go stale. A T must not refer to its Data.
type perCall[Data, T any] struct {
	entries sync.Map // weak.Pointer[Data] to T
}

func (c *perCall[Data, T]) get(d *Data, create func() T) T {
	key := weak.Make(d)
	if entry, ok := c.entries.Load(key); ok {
		return entry.(T)
	}
	entry := create()
	c.entries.Store(key, entry)
	runtime.AddCleanup(d, func(key weak.Pointer[Data]) { c.entries.Delete(key) }, key)
	return entry
}
