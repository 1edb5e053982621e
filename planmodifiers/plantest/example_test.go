package plantest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestZone(t *testing.T) {
	h := plantest.New(t, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	h.Apply(plantest.Values{"name": "Example.com", "ttl": 60})

	assert.Equal(t, plantest.NoOp, h.Plan(plantest.Values{"name": "example.COM", "ttl": 60}).Action)
	assert.Equal(t, []string{"name"}, h.Plan(plantest.Values{"name": "example.org", "ttl": 60}).Replacing)
}

func TestZoneKeepsItsPromise(t *testing.T) {
	plantest.New(t, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS())).Check(plantest.Promise{
		Config:   plantest.Values{"name": "Example.com", "ttl": 60},
		ImportID: func(state plantest.Values) string { return state["name"].(string) },
		Same:     []plantest.Values{{"name": "EXAMPLE.COM"}},
		Replaces: []plantest.Values{{"name": "example.org"}},
		InPlace:  []plantest.Values{{"ttl": 300}},
	})
}

// A test passes its *testing.T to New, and a step that fails then fails the test.
func Example() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	fmt.Println(h.Apply(plantest.Values{"name": "Example.com", "ttl": 60}))
	fmt.Println(h.Plan(plantest.Values{"name": "example.COM", "ttl": 60}))
	fmt.Println(h.Plan(plantest.Values{"name": "example.org", "ttl": 60}))
	fmt.Println(h.Destroy().Action)
	// Output:
	// create
	//   + name = "Example.com"
	//   + serial = (known after apply)
	//   + ttl = 60
	// no-op
	// replace
	//   ~ name = "Example.com" -> "example.org" # forces replacement
	//   ~ serial = 1 -> (known after apply)
	// delete
}

func ExampleUnknown() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	h.Apply(plantest.Values{"name": "example.com", "ttl": 60})

	result := h.Apply(plantest.Values{"name": "example.com", "ttl": plantest.Unknown(300)})
	fmt.Println(result.Unknown, result.Planned["ttl"], result.State.Values["ttl"])
	// Output: [serial ttl] (known after apply) 300
}

func ExampleIgnoreChanges() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	config := plantest.Values{"name": "example.com", "ttl": 60}
	h.Apply(config)

	edited := plantest.With(config, plantest.Values{"ttl": 300})
	fmt.Println(h.Plan(edited).Action, h.Plan(edited, plantest.IgnoreChanges("ttl")).Action)
	// Output: update no-op
}

func ExampleHarness_Refresh() {
	service := newDNS()
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, service))
	h.Apply(plantest.Values{"name": "example.com", "ttl": 60})

	service.put("example.com", 5)
	fmt.Println(h.Refresh())
	// Output:
	// update
	//   ~ serial = 1 -> 2
	//   ~ ttl = 60 -> 5
}

func ExampleHarness_SetState() {
	service := newDNS()
	service.put("example.com", 60)
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, service))

	h.SetState(plantest.State{Values: plantest.Values{"name": "example.com", "ttl": 60}})
	fmt.Println(h.Plan(plantest.Values{"name": "Example.com", "ttl": 60}).Action)
	// Output: no-op
}

func ExampleHarness_Try() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))

	// The service raises a low TTL, and the resource stores its answer.
	result := h.Try().Apply(plantest.Values{"name": "example.com", "ttl": 1})
	fmt.Println(result.Failure() == plantest.InconsistentResult, result.State.Tainted)
	fmt.Println(result.Err())
	// Output:
	// true true
	// inconsistent result: Provider produced inconsistent result after apply
	// ttl: was 1, but now 5
}

func ExampleHarness_Check() {
	withoutRules := withAttributes(nil) // a resource that has only a name
	result := plantest.New(nil, plantest.Resource(withoutRules, nil)).Check(plantest.Promise{
		Config: plantest.Values{"name": "example.com"},
		Same:   []plantest.Values{{"name": "example.com."}},
	})
	fmt.Println(result)
	// Output:
	// broken promise: Same[0] plans a change after apply
	// update
	//   ~ name = "example.com" -> "example.com."
	// For name, any one of these would make the two values equal:
	// 	"name": {planmodifiers.UseStateIfSatisfied(normalize.DNSName{})},
	// Add a line only if the service treats the two values alike. It goes in the resource's
	// settleserver.Attributes. Under settleserver the modifier also works in PlanModifiers.
}

func ExamplePromise_inPlace() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	result := h.Check(plantest.Promise{
		Config:  plantest.Values{"name": "example.com", "ttl": 60},
		Same:    []plantest.Values{{"name": "EXAMPLE.COM"}},
		InPlace: []plantest.Values{{"ttl": 300}, {"name": "example.org"}},
	}, plantest.NoRefresh())
	fmt.Println(result)
	// Output:
	// broken promise: InPlace[1] plans a replacement after apply
	// replace
	//   ~ name = "example.com" -> "example.org" # forces replacement
	//   ~ serial = 1 -> (known after apply)
}

func ExampleHarness_ReadData() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS(), &zoneData{}))
	h.Apply(plantest.Values{"name": "example.com", "ttl": 60})

	fmt.Println(h.ReadData("test_zone", plantest.Values{"name": "example.com"}).Data["ttl"])
	// Output: 60
}
