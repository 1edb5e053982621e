package sdkv2

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfsettle/tfsettle/normalize"
)

// oldStandIn is what an earlier release stored for a secret whose update had failed. Such
// state still opens, so under any rule this text is never sent and never a reason to replace.
const oldStandIn = "****"

// ToSend returns the value to send for key in Create or Update. Where a diff was suppressed,
// d.Get returns the service's spelling, which the service may refuse. ToSend returns the
// configured spelling if the planned value satisfies it, and otherwise the planned value,
// so that nothing which ignore_changes kept out of the plan is sent.
//
// It fails if the value holds a mask, which the service would store as the secret. That
// happens under ignore_changes, after an import; see [UpdateHandlesMasks].
// It also fails if key does not have the rule's shape, or holds blocks that repeat a name.
func ToSend[D resource[V], T Content, V rawValue[V, Y], Y rawType[Y]](d D, key string, rule normalize.Rule[T], options ...SendOption) (T, error) {
	var sending sendOptions
	for _, option := range options {
		option.applyTo(&sending)
	}
	var nothing T
	content, ok := contentOf[T](d.Get(key))
	if !ok {
		return nothing, fmt.Errorf("%q cannot be read as a %T: it has another shape, a null element or a repeated name", key, nothing)
	}
	configured, isConfigured := configuredContent[T](resource[V](d), key)
	isAsWritten := isConfigured && rule.Satisfied(configured, content)
	if isAsWritten {
		content = configured
	}
	isMask := func(text string) bool {
		if text == "" { // a mask only where it stands for something that is configured
			return isConfigured && !isAsWritten && normalize.IsMask(rule, text)
		}
		return normalize.IsMask(rule, text) || text == oldStandIn && !isAsWritten
	}
	if !sending.handlesMasks && slices.ContainsFunc(textsOf(content), isMask) {
		return nothing, fmt.Errorf("%q holds a mask in place of a secret, so it is not sent: "+
			"configure the secret and take the attribute out of ignore_changes for one apply "+
			"(a provider whose Update keeps the old secret for a mask passes sdkv2.UpdateHandlesMasks() to ToSend)", key)
	}
	return content, nil
}

// SendOption is an option of [ToSend].
type SendOption interface{ applyTo(*sendOptions) }

type sendOption func(*sendOptions)

func (o sendOption) applyTo(chosen *sendOptions) { o(chosen) }

type sendOptions struct{ handlesMasks bool }

// UpdateHandlesMasks makes [ToSend] return masks. Give it only if the caller looks for
// them, with [normalize.IsMask], and tells the service to keep those secrets.
func UpdateHandlesMasks() SendOption {
	return sendOption(func(o *sendOptions) { o.handlesMasks = true })
}

// configuredContent returns the value as written, unless that is null or empty.
func configuredContent[T Content, V rawValue[V, Y], Y rawType[Y]](d resource[V], key string) (content T, ok bool) {
	if d.GetRawConfig().IsNull() {
		return content, false
	}
	config := valueOf(d.GetRawConfig())
	c, err := change{prior: config, planned: config}.at(key)
	if err != nil || isBlank(c.planned) {
		return content, false
	}
	return contentOf[T](c.planned.plain())
}

// textsOf returns a string, a list's elements or a map's values.
func textsOf[T Content](content T) (texts []string) {
	switch content := any(content).(type) {
	case string:
		texts = []string{content}
	case []string:
		texts = content
	case map[string]string:
		texts = slices.Collect(maps.Values(content))
	}
	return texts
}
