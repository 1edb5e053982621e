package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	awspolicy "github.com/hashicorp/awspolicyequivalence"
	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// shuffledJSON writes n records, and each object's members in an order that seed decides.
func shuffledJSON(n int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	object := func(members ...string) string {
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return "{" + strings.Join(members, ",") + "}"
	}
	records := make([]string, n)
	for i := range records {
		records[i] = object(
			fmt.Sprintf(`"id":%d`, 1000+i), fmt.Sprintf(`"name":"service-%d"`, i), `"enabled":true`, `"weight":0.25`,
			`"zones":["us-east-1a","us-east-1b"]`,
			`"labels":`+object(`"team":"platform"`, `"stage":"production"`, `"owner":null`),
		)
	}
	return object(`"version":2`, `"kind":"inventory"`, `"records":[`+strings.Join(records, ",")+"]")
}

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
		name    string
		records int
	}{{"200B", 1}, {"10KB", 62}, {"1MB", 6200}} {
		timeJSON(b, "reordered_"+size.name, shuffledJSON(size.records, 1), shuffledJSON(size.records, 2), true)
	}
	text := shuffledJSON(62, 1)
	timeJSON(b, "identical_10KB", text, strings.Clone(text), true)
	timeJSON(b, "last_element_differs_10KB", text, strings.Replace(shuffledJSON(62, 2), "service-61", "service-xx", 1), false)
}

// shuffledPolicy writes n statements in an order that seed decides.
func shuffledPolicy(b *testing.B, n int, seed uint64, statement func(i int) map[string]any) string {
	var statements []map[string]any
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(n) {
		s := statement(i)
		if seed%2 == 0 {
			slices.Reverse(s["Action"].([]string))
		}
		statements = append(statements, s)
	}
	text, err := json.Marshal(map[string]any{"Version": "2012-10-17", "Statement": statements})
	require.NoError(b, err)
	return string(text)
}

func BenchmarkIAMPolicy(b *testing.B) {
	statement := func(bucket, role int) map[string]any {
		return map[string]any{
			"Effect":    "Allow",
			"Principal": map[string]string{"AWS": fmt.Sprintf("arn:aws:iam::111122223333:role/role-%d", role)},
			"Action":    []string{"s3:GetObject", "s3:PutObject", "s3:ListBucket"},
			"Resource":  []string{fmt.Sprintf("arn:aws:s3:::bucket-%d", bucket), fmt.Sprintf("arn:aws:s3:::bucket-%d/*", bucket)},
		}
	}
	for _, shape := range []struct {
		name      string
		statement func(i int) map[string]any
	}{
		{"with_Sids", func(i int) map[string]any {
			s := statement(i, 0)
			s["Sid"] = fmt.Sprintf("Statement%d", i)
			return s
		}},
		{"without_Sids", func(i int) map[string]any { return statement(i, 0) }},
		{"by_principal", func(i int) map[string]any { return statement(0, i) }},
	} {
		for _, n := range []int{1, 20, 200} {
			want, have := shuffledPolicy(b, n, 1, shape.statement), shuffledPolicy(b, n, 2, shape.statement)
			name := fmt.Sprintf("%d_%s", n, shape.name)
			timeAnswer(b, name+"/ours", true, func() bool { return normalize.IAMPolicy{}.Satisfied(want, have) })
			timeAnswer(b, name+"/awspolicyequivalence", true, func() bool {
				equal, err := awspolicy.PoliciesAreEquivalent(want, have)
				return equal && err == nil
			})
		}
	}
}
