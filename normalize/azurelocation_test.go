package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestAzureLocation(t *testing.T) {
	checkPairs(t, normalize.AzureLocation{}, []pair[string]{
		{"display name", "East US 2", "eastus2", same},
		{"the region next door", "East US", "eastus2", differs},
		{"a hyphen", "east-us", "eastus", differs},
	})
}

func ExampleAzureLocation() {
	rule := normalize.AzureLocation{}
	fmt.Println(rule.Satisfied("West Europe", "westeurope"), rule.Satisfied("West US", "westus2"))
	// Output: true false
}
