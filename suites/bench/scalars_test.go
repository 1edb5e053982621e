package bench

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// scalarCase is a pair on which the peer gives the right answer too.
type scalarCase struct {
	name, prior, answer string
	equal               bool
}

func BenchmarkTimestamp(b *testing.B) {
	againstTimetypes[normalize.Timestamp](b, timetypes.RFC3339Type{}, []scalarCase{
		{"identical", "2030-03-01T12:30:45Z", "2030-03-01T12:30:45Z", true},
		{"respelled", "2030-03-01T12:30:45Z", "2030-03-01T12:30:45.000+00:00", true},
		{"different", "2030-03-01T12:30:45Z", "2030-03-01T12:30:46Z", false},
	})
}

func BenchmarkDuration(b *testing.B) {
	againstTimetypes[normalize.Duration](b, timetypes.GoDurationType{}, []scalarCase{
		{"identical", "1h30m0s", "1h30m0s", true},
		{"respelled", "90m", "1h30m0s", true},
		{"fraction", "1.5s", "1500ms", true},
		{"different", "1h30m0s", "1h30m1s", false},
	})
}

// againstTimetypes times semantic equality through the interface by which the framework calls it.
func againstTimetypes[R normalize.Rule[string]](b *testing.B, peer basetypes.StringTypable, cases []scalarCase) {
	for _, c := range cases {
		measure := func(typ basetypes.StringTypable) func(*testing.B) {
			return func(b *testing.B) {
				ctx := b.Context()
				prior, _ := typ.ValueFromString(ctx, basetypes.NewStringValue(c.prior))
				value, _ := typ.ValueFromString(ctx, basetypes.NewStringValue(c.answer))
				answer := value.(basetypes.StringValuableWithSemanticEquals)
				b.ReportAllocs()
				for b.Loop() {
					if equal, diags := answer.StringSemanticEquals(ctx, prior); equal != c.equal || diags != nil {
						b.Fatal("wrong answer", diags)
					}
				}
			}
		}
		b.Run(c.name+"/ours", measure(settletypes.StringType[R]{}))
		b.Run(c.name+"/timetypes", measure(peer))
	}
}
