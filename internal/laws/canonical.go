package laws

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfsettle/tfsettle/normalize"
)

func (c checker[T]) canonicalForms() error {
	text, isText := any(c).(checker[string])
	canonicalizer, hasForm := c.rule.(normalize.Canonicalizer)
	if !isText || !hasForm {
		return nil
	}
	text.samples = slices.DeleteFunc(slices.Clone(text.samples), func(sample string) bool {
		_, err := canonicalizer.Canonical(sample)
		return errors.Is(err, normalize.ErrNoCanonicalForm)
	})
	forms := map[string]string{}
	for _, sample := range text.samples {
		form, err := canonicalizer.Canonical(sample)
		if err != nil {
			continue
		}
		if again, err := canonicalizer.Canonical(form); err != nil || again != form {
			return fmt.Errorf("law 5: Canonical is not idempotent on %s, whose form is %s", show(sample), show(form))
		}
		forms[sample] = form
	}
	readable := func(want, have string) bool {
		_, wantIsReadable := forms[want]
		_, haveIsReadable := forms[have]
		return wantIsReadable && haveIsReadable
	}
	return errors.Join(
		text.firstPair("law 3: %s is satisfied by %s, though Canonical cannot read both", func(want, have string) bool {
			return want != have && !readable(want, have) && text.rule.Satisfied(want, have)
		}),
		text.firstPair("law 5: Canonical and Satisfied disagree on want %s and have %s", func(want, have string) bool {
			return readable(want, have) && (text.rule.Satisfied(want, have) && text.rule.Satisfied(have, want)) != (forms[want] == forms[have])
		}),
	)
}
