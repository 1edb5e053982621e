package advice

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

const maskCost = "a secret that is changed outside Terraform goes unseen"

// placeholder matches what services answer in place of a secret. It is the only text that is ever
// taken from a sensitive value, so it must match nothing that could be one.
var placeholder = regexp.MustCompile(`^(\*{3,64}|-{4,64}|•{3,64}|REDACTED|` +
	`[*$<\[(_]{1,8}(?i:redacted|filtered|encrypted|masked|hidden|sensitive)[*$>\])_]{1,8})$`)

func isPlaceholder(text string) bool {
	return len(text) <= longestQuote && placeholder.MatchString(text)
}

func hasMask(text string) bool { return isPlaceholder(text) || strings.Contains(text, "****") }

// maskFor returns the narrowest rule under which have hides want.
func maskFor(want, have string) (normalize.Masked, bool) {
	candidates := []normalize.Masked{{}, {InURL: true}, {Partial: true}}
	if isPlaceholder(have) {
		candidates = slices.Insert(candidates, 1, normalize.Masked{Mask: have})
	}
	i := slices.IndexFunc(candidates, func(rule normalize.Masked) bool { return rule.Consistent(want, have) && !rule.IsMask(want) })
	return candidates[max(i, 0)], i >= 0
}

func findMask(_ *place, open []*difference) *cure {
	type found struct {
		rule normalize.Masked
		ok   bool
	}
	mask, ends := commonest(open, func(d *difference) found {
		if d.change != respelled || d.want.kind != stringKind || jsonDocument.MatchString(d.have.text) && !isPlaceholder(d.have.text) {
			return found{}
		}
		rule, ok := maskFor(d.want.text, d.have.text)
		return found{rule, ok}
	})
	return ruleCure(mask.rule, ends, maskCost)
}

func isSecretName(name string) bool {
	words := strings.Join(wordsOf(name), " ")
	return hasWord(name, secretWords) || strings.Contains(words, "private key") || strings.Contains(words, "api key")
}

// findOmittedSecret is for a secret that is answered as "". For null there is only IgnoreAnswer.
func findOmittedSecret(p *place, open []*difference) *cure {
	if p.isEverAnswered() {
		return nil
	}
	ends := filter(open, func(d *difference) bool {
		isUnedited := d.isAnswer() || d.stored.equals(d.have)
		return d.change == lost && d.have.kind == stringKind && p.Shape == Scalar && isUnedited && (d.isSecret || isSecretName(p.name))
	})
	c := &cure{role: textRule, rule: normalize.Masked{Omitted: true}, ends: ends, cost: maskCost, onRead: true}
	return c.unlessSeen("Does the service never return this secret?")
}

// findOmittedKeys is for the secrets in a map that the service leaves out.
func findOmittedKeys(_ *place, open []*difference) *cure {
	var omitted []string
	ends := filter(open, func(d *difference) bool {
		want, have, ok := d.stringMaps()
		missing := filter(slices.Collect(maps.Keys(want)), func(key string) bool { return d.have.fields[key] == nil })
		isUnedited := d.isAnswer() || d.stored.equals(d.have)
		if !ok || !isUnedited || len(missing) > mostListed || !every(missing, isSecretName) || !(normalize.MaskedMap{OmittedKeys: missing}).Consistent(want, have) {
			return false
		}
		omitted = append(omitted, missing...)
		return true
	})
	if omitted = sortedSet(omitted); len(omitted) > mostListed {
		return nil
	}
	c := wholeRuleCure(normalize.MaskedMap{OmittedKeys: omitted}, ends, maskCost, omitted...)
	c.onRead = true
	return c.unlessSeen("Does the service never return these keys?")
}
