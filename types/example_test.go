package types_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// After Create, Read and Update the framework asks the answer whether the prior value may stay.
func ExampleStringType() {
	// In the schema: CustomType: settletypes.StringType[normalize.AccountPrefixedID]{}
	prior := settletypes.NewStringValue[normalize.AccountPrefixedID]("111122223333/sg-0123abcd")
	for _, id := range []string{"sg-0123abcd", "444455556666/sg-0123abcd"} {
		answer := settletypes.NewStringValue[normalize.AccountPrefixedID](id)
		keepPrior, _ := answer.StringSemanticEquals(context.Background(), prior)
		fmt.Println(id, keepPrior)
	}
	// Output:
	// sg-0123abcd true
	// 444455556666/sg-0123abcd false
}

func ExampleSetType() {
	attributes := map[string]schema.Attribute{
		"cidr_blocks": schema.SetAttribute{
			Required:   true,
			CustomType: settletypes.SetType[normalize.Unordered[normalize.CIDR]]{},
		},
	}
	prior := settletypes.NewSetValue[normalize.Unordered[normalize.CIDR]]([]string{"10.1.2.0/16", "2001:0DB8::/32"})
	fmt.Println("fits the attribute:", attributes["cidr_blocks"].GetType().Equal(prior.Type(context.Background())))

	for _, block := range []string{"10.1.0.0/16", "10.1.2.0/24"} {
		answer := settletypes.NewSetValue[normalize.Unordered[normalize.CIDR]]([]string{"2001:db8::/32", block})
		keepPrior, _ := answer.SetSemanticEquals(context.Background(), prior)
		fmt.Println(block, keepPrior)
	}
	// Output:
	// fits the attribute: true
	// 10.1.0.0/16 true
	// 10.1.2.0/24 false
}

func ExampleListType() {
	prior := settletypes.NewListValue[normalize.Unordered[normalize.DNSName]]([]string{"a.example.com", "b.example.com"})
	answer := settletypes.NewListValue[normalize.Unordered[normalize.DNSName]]([]string{"B.example.com.", "a.example.com."})

	keepPrior, _ := answer.ListSemanticEquals(context.Background(), prior)
	fmt.Println(keepPrior)
	// Output: true
}

func ExampleMapType() {
	prior := settletypes.NewMapValue[normalize.MaskedMap](map[string]string{"Env": "dev", "Password": "secret"})
	for _, env := range []string{"dev", "prod"} {
		answer := settletypes.NewMapValue[normalize.MaskedMap](map[string]string{"Env": env, "Password": "****"})
		keepPrior, _ := answer.MapSemanticEquals(context.Background(), prior)
		fmt.Println(env, keepPrior)
	}
	// Output:
	// dev true
	// prod false
}

// A Pairs holds a set of blocks with a name and a value, which the rule sees as a map.
func ExamplePairsType() {
	// In the block: CustomType: settletypes.PairsType[normalize.ELBPolicy]{}
	prior := settletypes.NewPairsValue[normalize.ELBPolicy](map[string]string{"Protocol-TLSv1.2": "true"})
	for _, tls10 := range []string{"false", "true"} {
		answer := settletypes.NewPairsValue[normalize.ELBPolicy](map[string]string{"Protocol-TLSv1.2": "true", "Protocol-TLSv1": tls10})
		keepPrior, _ := answer.SetSemanticEquals(context.Background(), prior)
		fmt.Println(tls10, keepPrior)
	}
	// Output:
	// false true
	// true false
}

func ExampleValid() {
	fmt.Println(problems(schema.StringAttribute{
		Required:   true,
		CustomType: settletypes.StringType[normalize.CIDR]{},
		Validators: []validator.String{settletypes.Valid()},
	}, "10.0.0.0"))
	// Output: [The value is not valid: a CIDR block needs "/" and a prefix length after the address.]
}

func ExampleValidFor() {
	timeout := schema.StringAttribute{
		Required:   true,
		Validators: []validator.String{settletypes.ValidFor(normalize.Duration{})},
	}
	fmt.Println(len(problems(timeout, "90m")), len(problems(timeout, "90")))
	// Output: 0 1
}

// problems runs an attribute's validators on a configured value, as the framework does.
func problems(attribute schema.StringAttribute, value string) (details []string) {
	req := validator.StringRequest{
		Path:        path.Root("name"),
		ConfigValue: types.StringValue(value),
		Config:      tfsdk.Config{Schema: schema.Schema{Attributes: map[string]schema.Attribute{"name": attribute}}},
	}
	var resp validator.StringResponse
	for _, v := range attribute.Validators {
		v.ValidateString(context.Background(), req, &resp)
	}
	for _, d := range resp.Diagnostics {
		details = append(details, d.Detail())
	}
	return details
}

func ExampleKeepEmpty() {
	prior := types.StringNull()
	fmt.Println(settletypes.KeepEmpty(prior, types.StringValue("")))
	fmt.Println(settletypes.KeepEmpty(prior, types.StringValue("set in the console")))
	// Output:
	// <null>
	// "set in the console"
}

type (
	PolicyType = settletypes.StringType[normalize.IAMPolicy]
	Policy     = settletypes.String[normalize.IAMPolicy]
)

// A code generator that takes one import can name an alias.
func Example_alias() {
	_, isPolicy := PolicyType{}.ValueType(context.Background()).(Policy)
	fmt.Println(PolicyType{}, isPolicy)
	// Output: settletypes.StringType[normalize.IAMPolicy] true
}
