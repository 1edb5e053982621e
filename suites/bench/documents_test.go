package bench

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	awspolicy "github.com/hashicorp/awspolicyequivalence"
	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// timeAnswer times a comparison, which must give the expected answer.
func timeAnswer(b *testing.B, name string, expected bool, compare func() bool) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if compare() != expected {
				b.Fatal("wrong answer")
			}
		}
	})
}

// Both sides are called as the framework calls them.
func timeJSON(b *testing.B, name, want, have string, expected bool) {
	ctx := b.Context()
	ourWant, ourHave := settletypes.NewStringValue[normalize.JSON](want), settletypes.NewStringValue[normalize.JSON](have)
	var ourPrior, theirPrior basetypes.StringValuable = ourWant, jsontypes.NewNormalizedValue(want)
	timeAnswer(b, name+"/ours", expected, func() bool {
		equal, _ := ourHave.StringSemanticEquals(ctx, ourPrior)
		return equal
	})
	timeAnswer(b, name+"/jsontypes", expected, func() bool {
		equal, _ := jsontypes.NewNormalizedValue(have).StringSemanticEquals(ctx, theirPrior)
		return equal
	})
}

func BenchmarkJSON(b *testing.B) {
	for _, size := range []struct {
		name  string
		bytes int
	}{{"200B", 200}, {"10KB", 10_000}, {"1MB", 1_000_000}} {
		reordered := func(shape, indent string, model object) {
			timeJSON(b, shape+"_"+size.name, jsonStyle{seeded(1), indent}.text(model), jsonStyle{seeded(2), indent}.text(model)+"\n", true)
		}
		for _, shape := range jsonShapes {
			reordered(shape.name, shape.indent, object{"version": 2, "items": itemsOfSize(size.bytes, shape.indent, shape.item)})
		}
		settings := object{}
		for i := range size.bytes / 40 {
			settings[fmt.Sprintf("feature.%d.rollout", i)] = fmt.Sprint("cohort-", i)
		}
		reordered("one_wide_object", "", settings)
	}
	records := itemsOfSize(10_000, "", inventoryItem)
	text := jsonStyle{seeded(1), ""}.text(records)
	timeJSON(b, "identical_10KB", text, strings.Clone(text), true)
	records[len(records)-1].(object)["name"] = "another"
	timeJSON(b, "last_element_differs_10KB", text, jsonStyle{seeded(2), ""}.text(records), false)
}

// Every statement has a principal and a condition. The peer is at its quickest where only the
// layout differs, since it then stops after decoding, and next where Sids tell statements apart.
func BenchmarkIAMPolicy(b *testing.B) {
	withSid := func(statement object, i int, _ bool) { statement["Sid"] = fmt.Sprint("Statement", i) }
	for _, shape := range []struct {
		name      string
		rewritten bool
		adjust    func(statement object, i int, answer bool)
	}{
		{"rewritten", true, func(object, int, bool) {}},
		{"rewritten_with_Sids", true, withSid},
		{"rewritten_one_for_each_account", true, func(s object, i int, answer bool) {
			maps.Copy(s, statement(0, answer))
			s["Principal"] = object{"AWS": fmt.Sprintf("arn:aws:iam::%d:role/reader", 111122220000+i)}
		}},
		{"only_laid_out_anew", false, withSid},
	} {
		for _, n := range []int{1, 20, 200} {
			policy := func(answer bool) object {
				statements := repeated(n, func(i int) any {
					s := statement(i, answer)
					shape.adjust(s, i, answer)
					return s
				})
				if answer {
					statements = shuffled(seeded(n), statements)
				}
				return object{"Version": "2012-10-17", "Statement": statements}
			}
			want, have := jsonStyle{seeded(1), "  "}.text(policy(false)), jsonStyle{seeded(2), ""}.text(policy(shape.rewritten))
			name := fmt.Sprintf("%d_%s", n, shape.name)
			timeAnswer(b, name+"/ours", true, func() bool { return normalize.IAMPolicy{}.Satisfied(want, have) })
			timeAnswer(b, name+"/awspolicyequivalence", true, func() bool {
				equal, err := awspolicy.PoliciesAreEquivalent(want, have)
				return equal && err == nil
			})
		}
	}
}

// timeDecoding times a rule beside what a provider would write: decode both into a T, and
// compare deeply. That finds fewer pairs equal, so its answer is given.
func timeDecoding[T any](b *testing.B, name string, rule normalize.Rule[string], want, have string, decode func([]byte, any) error, deeplyEqual bool) {
	require.NotEqual(b, want, have)
	timeAnswer(b, name+"/ours", true, func() bool { return rule.Satisfied(want, have) })
	timeAnswer(b, name+"/decode_and_DeepEqual", deeplyEqual, func() bool {
		var wanted, held T
		if decode([]byte(want), &wanted) != nil || decode([]byte(have), &held) != nil {
			b.Fatal("unreadable")
		}
		return reflect.DeepEqual(wanted, held)
	})
}

func BenchmarkECS(b *testing.B) {
	for _, n := range []int{1, 10} {
		want := jsonStyle{seeded(1), "  "}.text(repeated(n, func(i int) any { return container(i, false) }))
		have := jsonStyle{seeded(2), ""}.text(repeated(n, func(i int) any { return container(i, true) }))
		timeDecoding[any](b, fmt.Sprint(n, "_containers"), normalize.ECSContainerDefinitions{NetworkMode: "awsvpc"}, want, have, json.Unmarshal, false)
	}
}

func BenchmarkYAML(b *testing.B) {
	for _, shape := range []struct{ name, text string }{{"deployments", deployment}, {"scripts", script}} {
		for _, n := range []int{1, 100} {
			want := numbered(n, shape.text)
			var model any
			require.NoError(b, yaml.Unmarshal([]byte(want), &model))
			have, err := yaml.Marshal(model)
			require.NoError(b, err)
			timeDecoding[any](b, fmt.Sprint(n, "_", shape.name), normalize.YAML{}, want, string(have), yaml.Unmarshal, true)
		}
	}
}

func BenchmarkCloudFormation(b *testing.B) {
	rule := normalize.CloudFormationTemplate{}
	for _, n := range []int{1, 100} {
		want := "Resources:\n" + numbered(n, shortResource)
		asJSON, err := rule.Canonical(want)
		require.NoError(b, err)
		timeDecoding[any](b, fmt.Sprint(n, "_resources_indented_anew"), rule, want, strings.ReplaceAll(want, "\n  ", "\n    "), yaml.Unmarshal, true)
		timeDecoding[any](b, fmt.Sprint(n, "_resources_as_JSON"), rule, want, asJSON, yaml.Unmarshal, false)
	}
}

func BenchmarkXML(b *testing.B) {
	type element struct {
		XMLName    xml.Name
		Attributes []xml.Attr `xml:",any,attr"`
		Text       string     `xml:",chardata"`
		Children   []element  `xml:",any"`
	}
	for _, shape := range []struct{ name, start, item, end string }{
		{"queues", `<broker xmlns="http://activemq.apache.org/schema/core">`, brokerQueue, "</broker>"},
		{"prefixed_attributes", `<md:Service xmlns:md="urn:md" xmlns:saml="urn:saml" xmlns:xs="urn:xs" xmlns:xsi="urn:xsi">`, samlAttribute, "</md:Service>"},
	} {
		for _, n := range []int{1, 100} {
			want := `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + shape.start + "\n" + numbered(n, shape.item) + shape.end
			timeDecoding[element](b, fmt.Sprint(n, "_", shape.name), normalize.XML{}, want, strings.ReplaceAll(want, "  ", "\t"), xml.Unmarshal, false)
		}
	}
}
