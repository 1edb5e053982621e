package normalize_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

const reference = "Reference-Security-Policy"

// withEntry returns a copy with key set, or deleted if value is empty.
func withEntry(m entries, key, value string) entries {
	m = maps.Clone(m)
	if m[key] = value; value == "" {
		delete(m, key)
	}
	return m
}

func TestELBPolicy(t *testing.T) {
	rule := normalize.ELBPolicy{}
	tls12 := entries{reference: "ELBSecurityPolicy-TLS-1-2-2017-01"}
	newer := entries{reference: "ELBSecurityPolicy-2030-01"}
	custom := entries{"Protocol-TLSv1.2": "true", "AES128-SHA256": "true"}
	answer := rule.Expand(tls12)
	enabled := maps.Clone(answer)
	maps.DeleteFunc(enabled, func(_, value string) bool { return value == "false" })

	checkPairs(t, rule, []pair[entries]{
		{"a reference and AWS's answer", tls12, answer, same},
		{"without the false entries", tls12, enabled, same},
		{"a reference with an entry that agrees", withEntry(tls12, "Protocol-TLSv1", "false"), answer, oneWay},
		{"a reference with an entry that does not", withEntry(tls12, "Protocol-TLSv1", "true"), answer, differs},
		{"a protocol switched on elsewhere", tls12, withEntry(answer, "Protocol-TLSv1", "true"), differs},
		{"a cipher switched off elsewhere", tls12, withEntry(answer, "AES256-SHA256", "false"), differs},
		{"a cipher that AWS adds later, off", tls12, withEntry(answer, "NEW-CIPHER", "false"), same},
		{"a cipher that AWS adds later, on", tls12, withEntry(answer, "NEW-CIPHER", "true"), differs},
		{"another policy", entries{reference: "ELBSecurityPolicy-2016-08"}, answer, differs},
		{"a subset of the reference", custom, answer, differs},
		{"a custom policy and its false entries", custom, rule.Expand(custom), same},
		{"TLS 1.0 deleted from a custom policy", custom, rule.Expand(withEntry(custom, "Protocol-TLSv1", "true")), differs},
		{"every block deleted", entries{}, entries{"Protocol-TLSv1": "false"}, differs},
		{"a newer name that is echoed", newer, withEntry(answer, reference, newer[reference]), consistentOnly},
		{"a newer name that is not", newer, answer, differs},
		{"a newer name and a custom answer", newer, custom, differs},
		{"drift from an imported newer name", withEntry(custom, reference, "N"), withEntry(enabled, reference, "N"), differs},
	})
	assert.False(t, rule.Consistent(tls12, withEntry(enabled, "AES256-SHA256", "")), "a cipher missing from the true entries")
}

func TestELBPolicyTable(t *testing.T) {
	for name, switchedOn := range map[string]int{
		"TLS-1-2-2017-01": 14, "TLS-1-1-2017-01": 21, "2016-08": 22, "2015-05": 23, "2015-03": 25,
		"2015-02": 24, "2014-10": 26, "2014-01": 27, "2011-08": 18,
	} {
		config := entries{reference: "ELBSecurityPolicy-" + name}
		answer := normalize.ELBPolicy{}.Expand(config)
		assert.Len(t, answer, 94, name)
		assert.Equal(t, config, normalize.ELBPolicy{}.Collapse(answer), name)
		maps.DeleteFunc(answer, func(_, value string) bool { return value != "true" })
		assert.Len(t, answer, switchedOn, name)
	}
}

func TestELBPolicyNamesASpellingThatNeverSettles(t *testing.T) {
	rule := normalize.ELBPolicy{}
	assert.ErrorContains(t, rule.Validate(entries{"Protocol-TLSv1.2": "True"}), "lower case")
	assert.ErrorContains(t, rule.Validate(entries{reference: "ELBSecurityPolicy-2016-08\n"}), "line break")
	assert.NoError(t, rule.Validate(rule.Expand(entries{reference: "ELBSecurityPolicy-2016-08"})))
	assert.NoError(t, rule.Validate(entries{reference: "ELBSecurityPolicy-2099", "PublicKey": "MIIB"}), "what the table lacks is for AWS to judge")
}

func TestELBPolicyCollapse(t *testing.T) {
	rule := normalize.ELBPolicy{}
	custom := entries{"Protocol-TLSv1.2": "true", "AES128-SHA": "true"}
	assert.Equal(t, custom, rule.Collapse(rule.Expand(custom)), "false entries go")
	drifted := rule.Expand(entries{reference: "ELBSecurityPolicy-2016-08", "Protocol-TLSv1": "false"})
	assert.Equal(t, "false", rule.Collapse(drifted)["Protocol-TLSv1"], "unless they contradict the reference")
}

func ExampleELBPolicy() {
	rule := normalize.ELBPolicy{}
	config := map[string]string{"Reference-Security-Policy": "ELBSecurityPolicy-TLS-1-2-2017-01"}
	answer := rule.Expand(config)
	fmt.Println(len(answer), rule.Satisfied(config, answer), rule.Collapse(answer))

	answer["Protocol-TLSv1"] = "true"
	fmt.Println(rule.Satisfied(config, answer))
	// Output:
	// 94 true map[Reference-Security-Policy:ELBSecurityPolicy-TLS-1-2-2017-01]
	// false
}
