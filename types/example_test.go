package types_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// applied returns a served resource that has attributes and was created with config.
func applied(attributes map[string]schema.Attribute, blocks map[string]schema.Block, config plantest.Values) *plantest.Harness {
	return appliedTo(new(remote.Service), attributes, blocks, config)
}

// appliedTo is [applied] over a service whose answers the caller edits.
func appliedTo(service *remote.Service, attributes map[string]schema.Attribute, blocks map[string]schema.Block, config plantest.Values) *plantest.Harness {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, remote.Resource{Attributes: attributes, Blocks: blocks, Service: service}, nil))
	h.Apply(config)
	return h
}

func ExampleStringType() {
	h := applied(map[string]schema.Attribute{
		"source_security_group_id": schema.StringAttribute{
			Required:   true,
			CustomType: settletypes.StringType[normalize.AccountPrefixedID]{},
		},
	}, nil, plantest.Values{"source_security_group_id": "111122223333/sg-0123abcd"})

	fmt.Println(h.Plan(plantest.Values{"source_security_group_id": "sg-0123abcd"}).Action)
	fmt.Println(h.Plan(plantest.Values{"source_security_group_id": "444455556666/sg-0123abcd"}).Action)
	// Output:
	// no-op
	// update
}

func ExampleSetType() {
	service := new(remote.Service)
	config := plantest.Values{"cidr_blocks": []string{"10.1.2.0/16", "2001:0DB8::/32"}}
	h := appliedTo(service, map[string]schema.Attribute{
		"cidr_blocks": schema.SetAttribute{
			Required:   true,
			CustomType: settletypes.SetType[normalize.Unordered[normalize.CIDR]]{},
		},
	}, nil, config)

	for _, answer := range []string{"10.1.0.0/16", "10.1.2.0/24"} {
		service.Held["cidr_blocks"] = []any{answer, "2001:db8::/32"}
		fmt.Println(answer, h.Plan(config).Action)
	}
	// Output:
	// 10.1.0.0/16 no-op
	// 10.1.2.0/24 update
}

func ExampleListType() {
	prior := settletypes.NewListValue[normalize.Unordered[normalize.DNSName]]([]string{"a.example.com", "b.example.com"})
	answer := settletypes.NewListValue[normalize.Unordered[normalize.DNSName]]([]string{"B.example.com.", "a.example.com."})

	keepPrior, _ := answer.ListSemanticEquals(ctx, prior)
	fmt.Println(keepPrior)
	// Output: true
}

func ExampleMapType() {
	prior := settletypes.NewMapValue[normalize.MaskedMap](map[string]string{"Env": "dev", "Password": "secret"})
	for _, env := range []string{"dev", "prod"} {
		answer := settletypes.NewMapValue[normalize.MaskedMap](map[string]string{"Env": env, "Password": "****"})
		keepPrior, _ := answer.MapSemanticEquals(ctx, prior)
		fmt.Println(env, keepPrior)
	}
	// Output:
	// dev true
	// prod false
}

func ExamplePairsType() {
	tls12 := plantest.Values{"name": "Protocol-TLSv1.2", "value": "true"}
	service, config := new(remote.Service), plantest.Values{"policy_attribute": []any{tls12}}
	h := appliedTo(service, nil, map[string]schema.Block{
		"policy_attribute": schema.SetNestedBlock{
			CustomType: settletypes.PairsType[normalize.ELBPolicy]{},
			NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"name":  schema.StringAttribute{Required: true},
				"value": schema.StringAttribute{Required: true},
			}},
		},
	}, config)

	for _, tls10 := range []string{"false", "true"} {
		service.Held["policy_attribute"] = []any{tls12, plantest.Values{"name": "Protocol-TLSv1", "value": tls10}}
		fmt.Println(tls10, h.Plan(config).Action)
	}
	// Output:
	// false no-op
	// true update
}

func ExampleValid() {
	h := applied(map[string]schema.Attribute{
		"cidr_block": schema.StringAttribute{
			Required:   true,
			CustomType: settletypes.StringType[normalize.CIDR]{},
			Validators: []validator.String{settletypes.Valid()},
		},
	}, nil, plantest.Values{"cidr_block": "10.0.0.0/8"})

	fmt.Println(h.Validate(plantest.Values{"cidr_block": "10.0.0.0"}).Diagnostics[0].Summary)
	// Output: Invalid attribute value
}

func ExampleValidFor() {
	h := applied(map[string]schema.Attribute{
		"memory": schema.StringAttribute{
			Required:   true,
			Validators: []validator.String{settletypes.ValidFor(normalize.KubernetesQuantity{})},
		},
	}, nil, plantest.Values{"memory": "1Gi"})

	fmt.Println(h.Validate(plantest.Values{"memory": "1GB"}).Diagnostics[0].Summary)
	// Output: Invalid attribute value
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
