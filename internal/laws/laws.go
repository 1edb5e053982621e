// Package laws checks a rule against the laws of [normalize.Rule] over sample values.
package laws

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tfsettle/tfsettle/normalize"
)

// Check returns the first breach of each law that the samples show, or nil. It tries
// every ordered pair of them, and adds the zero value and some unparsable ones.
func Check[T any](rule normalize.Rule[T], samples ...T) error {
	c := checker[T]{rule, samples, slices.Concat(samples, make([]T, 1), probes(samples))}
	before := fmt.Sprintf("%#v", samples)
	// Every other law presumes a rule that answers, leaves its input alone, and answers alike each time.
	var first []bool
	if err := guarded(func() error { first = c.answers(); return nil }); err != nil {
		return err
	}
	if fmt.Sprintf("%#v", samples) != before {
		return errors.New("law 4: the rule changed a value that it was given")
	}
	if err := c.steadiness(first); err != nil {
		return err
	}
	var breaches []error
	for _, law := range []func() error{
		c.identity, c.implication, c.masks, c.reconciliation, c.canonicalForms, c.hashes, c.quietErrors, c.quietExplanations,
	} {
		breaches = append(breaches, guarded(law))
	}
	return errors.Join(breaches...)
}

type checker[T any] struct {
	rule    normalize.Rule[T]
	given   []T
	samples []T // given, the zero value and the probes
}

func guarded(check func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("law 6: the rule panicked: %v", cause)
		}
	}()
	return check()
}

// firstPair reports the first pair that is in breach. The message takes want and have.
func (c checker[T]) firstPair(message string, inBreach func(want, have T) bool) error {
	for _, want := range c.samples {
		for _, have := range c.samples {
			if inBreach(want, have) {
				return fmt.Errorf(message, show(want), show(have))
			}
		}
	}
	return nil
}

func show[T any](sample T) string { return fmt.Sprintf("%.200s", fmt.Sprintf("%#v", sample)) }

func (c checker[T]) answers() []bool {
	var answers []bool
	for _, want := range c.samples {
		answers = append(answers, normalize.Validate(c.rule, want) == nil)
		for _, have := range c.samples {
			answers = append(answers, c.rule.Satisfied(want, have), c.rule.Consistent(want, have))
		}
	}
	return answers
}

func (c checker[T]) identity() error {
	for _, sample := range c.samples {
		if !c.rule.Satisfied(sample, sample) {
			return fmt.Errorf("law 1: %s does not satisfy itself", show(sample))
		}
	}
	return nil
}

func (c checker[T]) implication() error {
	return c.firstPair("law 2: want %s and have %s are Satisfied but not Consistent", func(want, have T) bool {
		return c.rule.Satisfied(want, have) && !c.rule.Consistent(want, have)
	})
}

func (c checker[T]) masks() error {
	return c.firstPair("law 3: %s is satisfied by the mask %s, so a rotated secret would not be sent", func(want, have T) bool {
		return c.countMasks(have) > c.countMasks(want) && c.rule.Satisfied(want, have)
	})
}

func (c checker[T]) countMasks(value T) (count int) {
	var texts []string
	switch value := any(value).(type) {
	case string:
		texts = []string{value}
	case []string:
		texts = value
	case map[string]string:
		texts = slices.Collect(maps.Values(value))
	}
	for _, text := range texts {
		if normalize.IsMask(c.rule, text) {
			count++
		}
	}
	return count
}

func (c checker[T]) reconciliation() error {
	return c.firstPair("law 3: Reconcile hides the drift from %s to %s", func(want, have T) bool {
		return !c.rule.Consistent(want, have) && c.rule.Satisfied(want, normalize.Reconcile(c.rule, want, have))
	})
}

func (c checker[T]) quietExplanations() error {
	// A marker that is joined to a sample may have become part of a key, which Explain may name.
	c.samples = slices.Concat(c.given, probes[T](nil))
	return c.firstPair("law 6: Explain prints a value, which may be a secret, for want %s and have %s", func(want, have T) bool {
		return strings.Contains(strings.ToLower(normalize.Explain(c.rule, want, have)), marker)
	})
}

func (c checker[T]) hashes() error {
	text, ok := any(c).(checker[string])
	if _, hasForm := c.rule.(normalize.Canonicalizer); !ok || hasForm && text.canonicalForms() != nil {
		return nil
	}
	return text.firstPair("%s is satisfied by %s, but their hashes differ", func(want, have string) bool {
		return text.rule.Satisfied(want, have) && normalize.Hash(text.rule, want) != normalize.Hash(text.rule, have)
	})
}

func (c checker[T]) quietErrors() error {
	for _, sample := range c.samples {
		causes := []error{normalize.Validate(c.rule, sample)}
		s, isString := any(sample).(string)
		if canonicalizer, ok := c.rule.(normalize.Canonicalizer); ok && isString {
			_, err := canonicalizer.Canonical(s)
			causes = append(causes, err)
		}
		// A short sample may occur in a message by chance.
		if err := errors.Join(causes...); err != nil &&
			(strings.Contains(strings.ToLower(err.Error()), marker) || len(s) >= 16 && strings.Contains(err.Error(), s)) {
			return fmt.Errorf("law 6: an error holds the value, which may be a secret: %w", err)
		}
	}
	return nil
}

// steadiness also gives the race detector concurrent calls to look at.
func (c checker[T]) steadiness(expected []bool) error {
	var group sync.WaitGroup
	var breaches [2]error
	for i := range breaches {
		group.Add(1)
		go func() {
			defer group.Done()
			breaches[i] = guarded(func() error {
				if !slices.Equal(expected, c.answers()) {
					return errors.New("law 6: the rule's answers changed from one call to the next")
				}
				return nil
			})
		}()
	}
	group.Wait()
	return cmp.Or(breaches[:]...)
}
