package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

type user struct{ Name, Password string }

func reconcileUsers(prior, remote []user) []user {
	return normalize.ReconcileByKey(normalize.CaseInsensitive{}, prior, remote,
		func(u user) string { return u.Name },
		func(prior, remote user) user {
			remote.Password = normalize.Reconcile(normalize.Masked{}, prior.Password, remote.Password)
			return remote
		})
}

func ExampleReconcileByKey() {
	prior := []user{{"reader", "first-secret"}, {"admin", "second-secret"}}
	remote := []user{{"added", "****"}, {"admin", "****"}, {"reader", "****"}}
	fmt.Println(reconcileUsers(prior, remote))
	// Output: [{reader first-secret} {admin second-secret} {added ****}]
}

func TestReconcileByKey(t *testing.T) {
	const mask = "****"
	for _, tt := range []struct {
		why                 string
		prior, remote, want []user
	}{
		{"keys compare by the rule", []user{{"B", "1"}, {"a", "2"}}, []user{{"a", mask}, {"b", mask}}, []user{{"b", "1"}, {"a", "2"}}},
		{"a successor does not inherit a secret", []user{{"a", "1"}}, []user{{"b", mask}}, []user{{"b", mask}}},
		{"visible drift shows", []user{{"a", "1"}}, []user{{"a", "2"}}, []user{{"a", "2"}}},
		{"a key repeated in state", []user{{"a", "1"}, {"A", "2"}}, []user{{"a", mask}}, []user{{"a", mask}}},
		{"a key repeated by the service", []user{{"a", "1"}}, []user{{"a", mask}, {"a", mask}}, []user{{"a", mask}, {"a", mask}}},
		{
			"repeated keys keep their places",
			[]user{{"a", "1"}, {"b", "2"}, {"a", "3"}}, []user{{"a", "1"}, {"a", "3"}, {"b", mask}}, []user{{"a", "1"}, {"b", "2"}, {"a", "3"}},
		},
		{"new elements keep the service's order", nil, []user{{"b", mask}, {"a", mask}}, []user{{"b", mask}, {"a", mask}}},
		{"nil stays nil", []user{{"a", "1"}}, nil, nil},
		{"a configured empty list stays empty", []user{}, nil, []user{}},
		{"empty stays empty", nil, []user{}, []user{}},
	} {
		assert.Equal(t, tt.want, reconcileUsers(tt.prior, tt.remote), tt.why)
	}
}
