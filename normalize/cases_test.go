package normalize_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

type entries = map[string]string

type verdict int

const (
	differs        verdict = iota // have is not consistent with want, and neither satisfies the other
	consistentOnly                // have is consistent with want, and does not satisfy it
	oneWay                        // have satisfies want, and not the reverse
	same                          // each satisfies the other
)

type pair[T any] struct {
	reason     string
	want, have T
	verdict    verdict
}

// checkPairs checks each row, and then the laws on seeded mutations of the rows' values.
func checkPairs[T any](t *testing.T, rule normalize.Rule[T], rows []pair[T]) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for _, row := range rows {
		t.Run(row.reason, func(t *testing.T) {
			assert.Equal(t, row.verdict >= oneWay, rule.Satisfied(row.want, row.have), "Satisfied")
			assert.Equal(t, row.verdict >= consistentOnly, rule.Consistent(row.want, row.have), "Consistent")
			if row.verdict != consistentOnly {
				assert.Equal(t, row.verdict == same, rule.Satisfied(row.have, row.want), "Satisfied in reverse")
			}
			samples := []T{row.want, row.have}
			for range 10 {
				samples = append(samples, mutate(random, samples[random.IntN(len(samples))]))
			}
			require.NoError(t, laws.Check(rule, samples...))
		})
	}
}

// checkValid checks that validation lets each value through, and that none is taken for another.
func checkValid(t *testing.T, rule normalize.Rule[string], values ...string) {
	t.Helper()
	for _, value := range values {
		require.NoError(t, normalize.Validate(rule, value), "%q", value)
		for _, other := range values {
			assert.Equal(t, other == value, rule.Consistent(value, other), "%q against %q", value, other)
		}
	}
	require.NoError(t, laws.Check(rule, values...))
}

type unreadable struct{ reason, value, cause string }

// checkUnreadable checks that validation names the cause, and that the value equals only itself.
func checkUnreadable(t *testing.T, rule normalize.Rule[string], rows []unreadable) {
	t.Helper()
	var values []string
	for _, row := range rows {
		values = append(values, row.value)
	}
	for _, row := range rows {
		t.Run(row.reason, func(t *testing.T) {
			require.ErrorContains(t, normalize.Validate(rule, row.value), row.cause)
			for _, other := range values {
				assert.Equal(t, other == row.value, rule.Consistent(row.value, other), "against %q", other)
			}
		})
	}
	require.NoError(t, laws.Check(rule, values...))
}

// fuzzRule checks the laws, and any oracles, on two values grown from the rows.
func fuzzRule(f *testing.F, rule normalize.Rule[string], rows []pair[string], oracles ...func(t *testing.T, want, have string)) {
	for _, row := range rows {
		f.Add(row.want, row.have)
	}
	f.Fuzz(func(t *testing.T, want, have string) {
		err := laws.Check(rule, want, have)
		if err != nil && strings.HasPrefix(err.Error(), "law 6: an error holds the value") && !strings.Contains(err.Error(), "zq7") {
			t.Skip("the fuzzer copied a message into the value")
		}
		require.NoError(t, err)
		for _, oracle := range oracles {
			oracle(t, want, have)
		}
	})
}

// mutate returns a copy of a string, list or map with one small edit.
func mutate[T any](random *rand.Rand, value T) T {
	switch target := any(&value).(type) {
	case *string:
		*target = mutateText(random, *target)
	case *[]string:
		list := append(slices.Clone(*target), "")
		i, j := random.IntN(len(list)), random.IntN(len(list))
		list[i], list[j] = list[j], list[i]
		if random.IntN(2) == 0 {
			list[i] = mutateText(random, list[i])
		}
		*target = list[:len(list)-1]
	case *entries:
		edited := entries{}
		maps.Copy(edited, *target)
		keys := append(slices.Sorted(maps.Keys(edited)), "added")
		key := keys[random.IntN(len(keys))]
		switch held := edited[key]; random.IntN(3) {
		case 0:
			edited[key] = mutateText(random, held)
		case 1:
			delete(edited, key)
			edited[mutateText(random, key)] = held
		default:
			delete(edited, key)
		}
		*target = edited
	}
	return value
}

func mutateText(random *rand.Rand, s string) string {
	i := random.IntN(len(s) + 1)
	j := min(i+1+random.IntN(3), len(s))
	switch random.IntN(4) {
	case 0:
		return s[:i] + s[j:]
	case 1:
		return s[:j] + s[i:]
	case 2:
		return s[:i] + strings.ToUpper(s[i:j]) + s[j:]
	}
	const punctuation = "0. ,/:*%\\-=\r\n\xff"
	return s[:i] + punctuation[random.IntN(len(punctuation)):][:1] + s[i:]
}
