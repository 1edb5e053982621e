package sdkv2

import (
	"maps"
	"slices"
)

// asPlain turns content, which is made of parts of applied and answer, into what d.Set
// takes: blocks for blocks, and numbers for numbers.
func asPlain[T Content](content T, applied, answer any) any {
	_, isMap := answer.(map[string]any)
	parts := slices.Concat(partsOf(answer), partsOf(applied))
	byText := map[string]any{}
	for _, part := range parts {
		if block, isBlock := part.(map[string]any); isBlock {
			part = block[pairValue]
		}
		if text, ok := textOf(part); ok {
			byText[text] = part
		}
	}
	typed := func(text string) any {
		if part, ok := byText[text]; ok {
			return part
		}
		return text
	}
	switch content := any(content).(type) {
	case []string:
		elements := make([]any, len(content))
		for i, text := range content {
			elements[i] = typed(text)
		}
		return elements
	case map[string]string:
		if !isMap {
			return blocksFor(content, parts, typed)
		}
		members := make(map[string]any, len(content))
		for key, text := range content {
			members[key] = typed(text)
		}
		return members
	}
	return typed(textsOf(content)[0])
}

// partsOf returns the elements of what d.Get returns, or else the value itself.
func partsOf(plain any) []any {
	switch plain := plain.(type) {
	case sdkSet:
		return plain.List()
	case []any:
		return plain
	case map[string]any:
		return slices.Collect(maps.Values(plain))
	}
	return []any{plain}
}

// blocksFor returns a name and value block for each of pairs, in the order of those given.
func blocksFor(pairs map[string]string, given []any, typed func(text string) any) []any {
	var blocks []any
	done := make(map[string]bool, len(pairs))
	for _, block := range given {
		pair, _ := pairsOf([]any{block})
		for name := range pair {
			value, isKept := pairs[name]
			if !isKept || done[name] {
				continue
			}
			fields, _ := block.(map[string]any)
			if fields = maps.Clone(fields); value != pair[name] {
				fields[pairValue] = typed(value)
			}
			blocks, done[name] = append(blocks, fields), true
		}
	}
	return blocks
}
