package planmodifiers_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// pkg.go.dev shows a helper with an example only if both are in one file.

// Three modifiers work on any framework provider, with no change to main.
func Example_withoutTheServer() {
	r := &thing{attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{
			planmodifiers.UseStateIfSatisfied(normalize.DNSName{}),
			planmodifiers.RequiresReplaceIfKnownChange(),
		}},
		"note": schema.StringAttribute{Optional: true},
		"url": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
			planmodifiers.UseStateUnlessChanged(path.MatchRoot("name")),
		}},
	}}
	h := plantest.New(nil, plantest.Resource(r, nil))
	h.Apply(plantest.Values{"name": "example.com"})

	show(h.Plan(plantest.Values{"name": "Example.com."}))
	show(h.Plan(plantest.Values{"name": "example.com", "note": "edited"}))
	show(h.Plan(plantest.Values{"name": "example.org"}))
	// Output:
	// no-op []
	// update [note]
	// replace [id name url]
}

// Under the server a respelling plans nothing, though the resource has a Computed attribute.
func Example_respelling() {
	h := created(map[string]schema.Attribute{
		"name":       schema.StringAttribute{Required: true, CustomType: settletypes.StringType[normalize.DNSName]{}},
		"updated_at": schema.StringAttribute{Computed: true},
	}, plantest.Values{"name": "example.com"})

	show(h.Plan(plantest.Values{"name": "Example.com."}))
	show(h.Plan(plantest.Values{"name": "example.org"}))
	// Output:
	// no-op []
	// update [name updated_at]
}

// The plan keeps the spelling in state, and the server gives Update the configured one.
func Example_update() {
	r := &thing{attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.DNSName{})}},
		"note": schema.StringAttribute{Optional: true},
	}}
	h := r.serve()
	h.Apply(plantest.Values{"name": `\052.example.com.`})
	result := h.Apply(plantest.Values{"name": "*.example.com", "note": "edited"})
	fmt.Println("sent", r.holds("name"))
	fmt.Println("planned", result.Planned["name"])
	// Output:
	// sent "*.example.com"
	// planned \052.example.com.
}

func ExampleUseStateIfSatisfied() {
	h := created(map[string]schema.Attribute{
		"engine_version": schema.StringAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.VersionPrefix{})},
		},
	}, plantest.Values{"engine_version": "5.7.44"})

	show(h.Plan(plantest.Values{"engine_version": "5.7"}))
	show(h.Plan(plantest.Values{"engine_version": "8.0"}))
	// Output:
	// no-op []
	// update [engine_version]
}

func ExampleRequiresReplaceIfKnownChange() {
	h := created(map[string]schema.Attribute{
		"transit_encryption_enabled": schema.BoolAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.Bool{planmodifiers.RequiresReplaceIfKnownChange()},
		},
	}, plantest.Values{"transit_encryption_enabled": true})

	pending := h.Plan(plantest.Values{"transit_encryption_enabled": plantest.Unknown(true)})
	fmt.Println(pending.Action, "-", pending.Warnings()[0].Summary)
	fmt.Println(h.Plan(plantest.Values{"transit_encryption_enabled": false}).Action)
	// Output:
	// update - Replacement may turn out to be needed
	// replace
}

func ExampleOnlyIf() {
	legacy := planmodifiers.OnlyIf(func(ctx context.Context, state tfsdk.State, _ tfsdk.Plan) (bool, diag.Diagnostics) {
		var engine string
		diags := state.GetAttribute(ctx, path.Root("engine"), &engine)
		return engine == "memcached", diags
	})
	for _, engine := range []string{"memcached", "valkey"} {
		h := created(map[string]schema.Attribute{
			"engine": schema.StringAttribute{Required: true},
			"tls":    schema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{planmodifiers.RequiresReplaceIfKnownChange(legacy)}},
		}, plantest.Values{"engine": engine})
		fmt.Println(engine, h.Plan(plantest.Values{"engine": engine, "tls": true}).Action)
	}
	// Output:
	// memcached replace
	// valkey update
}

func ExampleNullEqualsEmpty() {
	h := created(map[string]schema.Attribute{
		"description": schema.StringAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NullEqualsEmpty())},
		},
	}, plantest.Values{})

	fmt.Println(h.Plan(plantest.Values{"description": ""}).Action)
	fmt.Println(h.Plan(plantest.Values{"description": "web"}).Action)
	// Output:
	// update
	// replace
}

func ExampleResetOnRemoval() {
	h := created(map[string]schema.Attribute{
		"parameter_group": schema.StringAttribute{
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()},
		},
	}, plantest.Values{"parameter_group": "tuned"})

	fmt.Print(h.Apply(plantest.Values{}).Diff)
	show(h.Plan(plantest.Values{}))
	// Output:
	//   ~ parameter_group = "tuned" -> (known after apply)
	// no-op []
}

func ExampleDefaultFrom() {
	r := &thing{attributes: map[string]schema.Attribute{
		"group": schema.StringAttribute{
			Optional: true,
			Computed: true,
			PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval(
				planmodifiers.DefaultFrom(path.MatchRoot("default_group")),
				planmodifiers.ManagedElsewhereIf(path.MatchRoot("group_managed_elsewhere")),
			)},
		},
		"default_group":           schema.StringAttribute{Computed: true},
		"group_managed_elsewhere": schema.BoolAttribute{Optional: true},
	}}
	r.fills = plantest.Values{"group": "sg-default", "default_group": "sg-default"}
	h := r.serve()
	h.Apply(plantest.Values{})
	r.drift("group", "sg-console")

	fmt.Println(h.Plan(plantest.Values{}).Planned["group"])
	fmt.Println(h.Plan(plantest.Values{"group_managed_elsewhere": true}).Planned["group"])
	// Output:
	// sg-default
	// sg-console
}

func ExampleUseStateUnlessChanged() {
	h := created(map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"note": schema.StringAttribute{Optional: true},
		"arn": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UseStateUnlessChanged(path.MatchRoot("name"))},
		},
	}, plantest.Values{"name": "web"})

	show(h.Plan(plantest.Values{"name": "web", "note": "edited"}))
	show(h.Plan(plantest.Values{"name": "api"}))
	// Output:
	// update [note]
	// update [arn name]
}

func ExampleUseStateByKey() {
	h := created(map[string]schema.Attribute{
		"rules": schema.ListNestedAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.List{planmodifiers.UseStateByKey("name", "id")},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true},
				"id":   schema.StringAttribute{Computed: true},
			}},
		},
	}, plantest.Values{"rules": []plantest.Values{{"name": "ssh"}}})

	fmt.Println(h.Plan(plantest.Values{"rules": []plantest.Values{{"name": "https"}, {"name": "ssh"}}}).Planned["rules"])
	// Output: [map[id:(known after apply) name:https] map[id:id-1 name:ssh]]
}

func ExampleUnknownOnSecretChange() {
	r := &thing{attributes: map[string]schema.Attribute{
		"auth_token_wo": schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
		"auth_token_updated_at": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("auth_token_wo"))},
		},
	}}
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, rotating{r}, nil))
	h.Apply(plantest.Values{"auth_token_wo": "first"})

	show(h.Apply(plantest.Values{"auth_token_wo": "first"}))
	show(h.Apply(plantest.Values{"auth_token_wo": "second"}))
	// Output:
	// no-op []
	// rotate: true
	// update [auth_token_updated_at]
}

func ExampleForgetSecret() {
	r := &thing{attributes: map[string]schema.Attribute{
		"auth_token_wo": schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
		"set_at":        schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("auth_token_wo"))}},
	}}
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, watchful{r}, nil))
	config := plantest.Values{"auth_token_wo": "first"}
	h.Apply(config)
	show(h.Plan(config))

	r.drift("set_at", "later")
	show(h.Plan(config))
	// Output:
	// no-op []
	// update [set_at]
}

// The server records in private state that the attribute was configured.
func ExampleResetOnRemoval_record() {
	h := created(map[string]schema.Attribute{
		"group": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()}},
	}, plantest.Values{"group": "mine"})

	fmt.Println(h.State().PrivateKeys()["tfsettle.v1.configured"])
	// Output: ["group"]
}

func ExampleAbsentIs() {
	level := schema.StringAttribute{
		Optional:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.AbsentIs("Off")},
	}
	r := &thing{attributes: map[string]schema.Attribute{"level": level}, fills: plantest.Values{"level": "Off"}}
	h := r.serve()
	h.Apply(plantest.Values{})
	fmt.Println("the service added its default:", h.Plan(plantest.Values{}).Action)

	r.drift("level", "Debug")
	fmt.Println("someone changed it:", h.Plan(plantest.Values{}).Action)
	// Output:
	// the service added its default: no-op
	// someone changed it: update
}

func ExampleAbsentIsZero() {
	retries := schema.Int64Attribute{
		Optional:      true,
		PlanModifiers: []planmodifier.Int64{planmodifiers.AbsentIsZero()},
	}
	r := &thing{attributes: map[string]schema.Attribute{"retries": retries}, fills: plantest.Values{"retries": 0}}
	h := r.serve()
	h.Apply(plantest.Values{})
	fmt.Println("the service added 0:", h.Plan(plantest.Values{}).Action)

	h.Apply(plantest.Values{"retries": 3})
	fmt.Println("3 is removed:", h.Plan(plantest.Values{}).Action)
	// Output:
	// the service added 0: no-op
	// 3 is removed: update
}

func ExampleIgnoreAnswer() {
	filename := schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.IgnoreAnswer()},
	}
	r := &thing{attributes: map[string]schema.Attribute{"filename": filename}, answers: plantest.Values{"filename": types.StringNull()}}
	h := r.serve()
	h.Apply(plantest.Values{"filename": "v1.zip"})

	fmt.Println("never returned:", h.Plan(plantest.Values{"filename": "v1.zip"}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"filename": "v2.zip"}).Action)
	// Output:
	// never returned: no-op
	// edited: update
}

func ExampleOnlyAtCreation() {
	snapshot := schema.StringAttribute{
		Optional:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.OnlyAtCreation(), stringplanmodifier.RequiresReplace()},
	}
	r := &thing{attributes: map[string]schema.Attribute{"snapshot": snapshot}, answers: plantest.Values{"snapshot": types.StringNull()}}
	h := r.serve()
	h.Import("db-1")

	fmt.Println("after the import:", h.Apply(plantest.Values{"snapshot": "monday"}).Action)
	fmt.Println("then:", h.Plan(plantest.Values{"snapshot": "monday"}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"snapshot": "friday"}).Action)
	// Output:
	// after the import: update
	// then: no-op
	// edited: replace
}

func ExampleManagedKeysOnly() {
	labels := schema.MapAttribute{
		Optional:      true,
		ElementType:   types.StringType,
		PlanModifiers: []planmodifier.Map{planmodifiers.ManagedKeysOnly()},
	}
	r := &thing{attributes: map[string]schema.Attribute{"labels": labels}}
	h := r.serve()
	config := plantest.Values{"labels": map[string]string{"team": "web", "tier": "1"}}
	h.Apply(config)

	r.drift("labels", map[string]string{"team": "web", "tier": "1", "scanned": "today"})
	fmt.Println("someone added a key:", h.Plan(config).Action)
	fmt.Println("tier is removed:", h.Apply(plantest.Values{"labels": map[string]string{"team": "web"}}).Action)
	fmt.Println(r.holds("labels"))
	// Output:
	// someone added a key: no-op
	// tier is removed: update
	// {"scanned":"today","team":"web"}
}

func ExampleManagedElementsOnly() {
	roles := schema.SetAttribute{
		Optional:      true,
		ElementType:   types.StringType,
		PlanModifiers: []planmodifier.Set{planmodifiers.ManagedElementsOnly()},
	}
	r := &thing{attributes: map[string]schema.Attribute{"roles": roles}}
	h := r.serve()
	config := plantest.Values{"roles": []string{"reader", "writer"}}
	h.Apply(config)

	r.drift("roles", []string{"reader", "writer", "auditor"})
	fmt.Println("someone added a role:", h.Plan(config).Action)
	fmt.Println("writer is removed:", h.Apply(plantest.Values{"roles": []string{"reader"}}).Action)
	fmt.Println(r.holds("roles"))
	// Output:
	// someone added a role: no-op
	// writer is removed: update
	// ["reader","auditor"]
}

func ExampleServiceAdds() {
	scopes := schema.SetAttribute{
		Required:      true,
		ElementType:   types.StringType,
		PlanModifiers: []planmodifier.Set{planmodifiers.ServiceAdds("read")},
	}
	r := &thing{attributes: map[string]schema.Attribute{"scopes": scopes}}
	h := r.serve()
	config := plantest.Values{"scopes": []string{"write"}}
	h.Apply(config)

	for _, added := range []string{"read", "admin"} {
		r.drift("scopes", []string{"write", added})
		fmt.Println(added, "appears:", h.Plan(config).Action)
	}
	// Output:
	// read appears: no-op
	// admin appears: update
}

func ExampleMergeDefaults() {
	attributes := map[string]schema.Attribute{
		"tags": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"tags_all": schema.MapAttribute{
			Computed:      true,
			ElementType:   types.StringType,
			PlanModifiers: []planmodifier.Map{planmodifiers.MergeDefaults("tags", "default_tags[0].tags")},
		},
	}
	defaults := []plantest.Values{{"tags": map[string]string{"env": "prod", "team": "ops"}}}
	h := configured(&thing{attributes: attributes}, plantest.Values{"default_tags": defaults})

	config := plantest.Values{"tags": map[string]string{"team": "web"}}
	fmt.Println(h.Apply(config).Planned["tags_all"])
	fmt.Println(h.Plan(config).Action)
	// Output:
	// map[env:prod team:web]
	// no-op
}

func ExampleCountsOnlyWhile() {
	attributes := map[string]schema.Attribute{
		"type": schema.StringAttribute{Required: true},
		"iops": schema.Int64Attribute{
			Optional:      true,
			PlanModifiers: []planmodifier.Int64{planmodifiers.CountsOnlyWhile("type", "io1", "io2")},
		},
	}
	r := &thing{attributes: attributes, fills: plantest.Values{"iops": 100}}
	h := r.serve()
	h.Apply(plantest.Values{"type": "gp2"})
	fmt.Println("gp2 reports its iops:", h.Plan(plantest.Values{"type": "gp2"}).Action)

	h.Apply(plantest.Values{"type": "io1", "iops": 3000})
	fmt.Println("io1 gets more:", h.Plan(plantest.Values{"type": "io1", "iops": 4000}).Action)
	// Output:
	// gp2 reports its iops: no-op
	// io1 gets more: update
}

func ExampleCountsUnless() {
	attributes := map[string]schema.Attribute{
		"autoscaling": schema.BoolAttribute{Required: true},
		"replicas": schema.Int64Attribute{
			Required:      true,
			PlanModifiers: []planmodifier.Int64{planmodifiers.CountsUnless("autoscaling")},
		},
	}
	for _, autoscaling := range []bool{true, false} {
		r := &thing{attributes: attributes}
		h := r.serve()
		config := plantest.Values{"autoscaling": autoscaling, "replicas": 2}
		h.Apply(config)

		r.drift("replicas", 5)
		fmt.Println("autoscaling", autoscaling, h.Plan(config).Action)
	}
	// Output:
	// autoscaling true no-op
	// autoscaling false update
}

func ExampleAnsweredIn() {
	attributes := map[string]schema.Attribute{
		"token_ttl": schema.Int64Attribute{Computed: true},
		"ttl": schema.Int64Attribute{
			Optional:      true,
			PlanModifiers: []planmodifier.Int64{planmodifiers.AnsweredIn("token_ttl")},
		},
	}
	r := &thing{attributes: attributes, answers: plantest.Values{"ttl": types.Int64Null()}, fills: plantest.Values{"token_ttl": 60}}
	h := r.serve()
	config := plantest.Values{"ttl": 60}
	h.Apply(config)
	fmt.Println("answered under the other name:", h.Plan(config).Action)

	r.drift("token_ttl", 5)
	fmt.Println("someone changed it there:", h.Plan(config).Action)
	// Output:
	// answered under the other name: no-op
	// someone changed it there: update
}

func ExampleFilledWhileSet() {
	attributes := map[string]schema.Attribute{
		"token_policy": schema.StringAttribute{Optional: true},
		"policy": schema.StringAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.FilledWhileSet("token_policy")},
		},
	}
	r := &thing{attributes: attributes, fills: plantest.Values{"policy": "reader"}}
	h := r.serve()
	h.Apply(plantest.Values{"token_policy": "reader"})

	fmt.Println("held under both names:", h.Plan(plantest.Values{"token_policy": "reader"}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"token_policy": "writer"}).Action)
	// Output:
	// held under both names: no-op
	// edited: update
}

func ExampleRuleBy() {
	attributes := map[string]schema.Attribute{
		"type": schema.StringAttribute{Required: true},
		"value": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{
			planmodifiers.RuleBy("type", map[string]normalize.Rule[string]{"CNAME": normalize.DNSName{}}),
		}},
	}
	r := &thing{attributes: attributes}
	h := r.serve()
	for _, recordType := range []string{"CNAME", "TXT"} {
		config := plantest.Values{"type": recordType, "value": "Example.com"}
		h.Apply(config)

		r.drift("value", "example.com.")
		fmt.Println(recordType, h.Plan(config).Action)
	}
	// Output:
	// CNAME no-op
	// TXT update
}

func ExampleFrom() {
	nameOrARN := planmodifiers.From(func(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
		account, err := s.DataSource(ctx, "test_lookup", map[string]any{"key": "account"})
		if err != nil {
			return nil, err
		}
		rule := normalize.NameOrARN{Account: account.At("value").String(), Region: s.Provider("region").String(), Kind: "sqs"}
		return planmodifiers.UseStateIfSatisfied(rule), nil
	})
	queue := schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{nameOrARN}}

	r := &thing{attributes: map[string]schema.Attribute{"queue": queue}}
	h := configured(r, plantest.Values{"region": "us-east-1"})
	h.Apply(plantest.Values{"queue": "jobs"})

	const arn = "arn:aws:sqs:us-east-1:111122223333:jobs"
	r.drift("queue", arn)
	fmt.Println("the service answers its ARN:", h.Plan(plantest.Values{"queue": "jobs"}).Action)

	// The first update only stores the spelling.
	for _, queue := range []string{arn, "arn:aws:sqs:us-east-1:444455556666:jobs"} {
		r.writes = 0
		action := h.Apply(plantest.Values{"queue": queue}).Action
		fmt.Println(queue, action, "- requests:", r.writes)
	}
	// Output:
	// the service answers its ARN: no-op
	// arn:aws:sqs:us-east-1:111122223333:jobs update - requests: 0
	// arn:aws:sqs:us-east-1:444455556666:jobs update - requests: 1
}

func ExampleUseStateByKeys() {
	records := schema.ListNestedAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.List{planmodifiers.UseStateByKeys([]string{"name", "type"}, "id")},
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"type": schema.StringAttribute{Required: true},
			"id":   schema.StringAttribute{Computed: true},
		}},
	}
	r := &thing{attributes: map[string]schema.Attribute{"records": records}}
	h := r.serve()
	h.Apply(plantest.Values{"records": []plantest.Values{{"name": "www", "type": "A"}}})

	planned := h.Plan(plantest.Values{"records": []plantest.Values{{"name": "www", "type": "TXT"}, {"name": "www", "type": "A"}}}).Planned
	fmt.Println("TXT:", plantest.At(planned, "records", 0, "id"))
	fmt.Println("A:", plantest.At(planned, "records", 1, "id"))
	// Output:
	// TXT: (known after apply)
	// A: id-1
}

func ExampleDefaultIs() {
	group := schema.StringAttribute{
		Optional:      true,
		Computed:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))},
	}
	r := &thing{attributes: map[string]schema.Attribute{"group": group}, fills: plantest.Values{"group": "default"}}
	h := r.serve()
	h.Apply(plantest.Values{"group": "tuned"})

	removed := h.Apply(plantest.Values{})
	fmt.Println(removed.Action, "to", removed.Planned["group"])
	fmt.Println(h.Plan(plantest.Values{}).Action)
	// Output:
	// update to default
	// no-op
}

func ExampleNotFromNull() {
	zone := schema.StringAttribute{
		Optional:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull())},
	}
	r := &thing{attributes: map[string]schema.Attribute{"zone": zone}}
	h := r.serve()
	h.Apply(plantest.Values{})

	fmt.Println("set at last:", h.Apply(plantest.Values{"zone": "a"}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"zone": "b"}).Action)
	// Output:
	// set at last: update
	// edited: replace
}

func ExampleUnknownDoesNotReplace() {
	encrypted := schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace(), planmodifiers.UnknownDoesNotReplace()},
	}
	r := &thing{attributes: map[string]schema.Attribute{"encryption": encrypted}}
	h := r.serve()
	h.Apply(plantest.Values{"encryption": "required"})

	fmt.Println("unknown:", h.Plan(plantest.Values{"encryption": plantest.Unknown("required")}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"encryption": "none"}).Action)
	// Output:
	// unknown: update
	// edited: replace
}

func ExampleUnknownReplaces() {
	// The provider's own test overlooks an unknown value.
	ifAnotherZone := stringplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = !req.PlanValue.IsUnknown()
	}, "", "")
	for _, modifiers := range [][]planmodifier.String{{ifAnotherZone}, {ifAnotherZone, planmodifiers.UnknownReplaces()}} {
		zone := schema.StringAttribute{Required: true, PlanModifiers: modifiers}
		h := created(map[string]schema.Attribute{"zone": zone}, plantest.Values{"zone": "a"})

		result := h.Apply(plantest.Values{"zone": plantest.Unknown("b")})
		fmt.Println(result.Action, "- the apply stops:", result.Err() != nil)
	}
	// Output:
	// update - the apply stops: true
	// replace - the apply stops: false
}

func ExampleRequiresReplaceOnSecretChange() {
	attributes := map[string]schema.Attribute{
		"key": schema.StringAttribute{
			Required:      true,
			WriteOnly:     true,
			PlanModifiers: []planmodifier.String{planmodifiers.RequiresReplaceOnSecretChange()},
		},
		"key_set_at": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.UnknownOnSecretChange(path.MatchRoot("key"))},
		},
	}
	r := &thing{attributes: attributes, fills: plantest.Values{"key_set_at": "noon"}}
	h := r.serve()
	h.Import("vault-1")

	fmt.Println("after the import:", h.Apply(plantest.Values{"key": "first"}).Action)
	fmt.Println("the same key:", h.Plan(plantest.Values{"key": "first"}).Action)
	fmt.Println("another:", h.Plan(plantest.Values{"key": "second"}).Action)
	// Output:
	// after the import: update
	// the same key: no-op
	// another: replace
}

func ExampleUpdateHandlesMasks() {
	masked := planmodifiers.UseStateIfSatisfied(normalize.Masked{})
	for _, modifiers := range [][]planmodifier.String{{masked}, {masked, planmodifiers.UpdateHandlesMasks()}} {
		r := &thing{answers: plantest.Values{"password": "****"}, attributes: map[string]schema.Attribute{
			"password": schema.StringAttribute{Required: true, Sensitive: true, PlanModifiers: modifiers},
			"size":     schema.Int64Attribute{Optional: true},
		}}
		h := r.serve()
		h.Import("db-1")

		result := h.Apply(plantest.Values{"password": "hunter2", "size": 2}, plantest.IgnoreChanges("password"))
		fmt.Println("refused:", result.Err() != nil, "- Update was given:", r.holds("password"))
	}
	// Output:
	// refused: true - Update was given: <null>
	// refused: false - Update was given: "****"
}

func ExampleShowSuppressedChange() {
	for _, modifiers := range [][]planmodifier.String{{tooLenient{}}, {tooLenient{}, planmodifiers.ShowSuppressedChange()}} {
		r := &thing{attributes: map[string]schema.Attribute{"ciphers": schema.StringAttribute{Required: true, PlanModifiers: modifiers}}}
		h := r.serve()
		h.Apply(plantest.Values{"ciphers": "AES,RC4"})
		fmt.Println(h.Plan(plantest.Values{"ciphers": "AES"}).Planned["ciphers"])
	}
	// Output:
	// AES,RC4
	// AES
}

// thing is a resource over a service in memory. It sends its plan, and stores the answer as it comes.
type thing struct {
	attributes map[string]schema.Attribute
	fills      plantest.Values // what the service holds for an attribute that it is not sent
	answers    plantest.Values // what it answers, whatever it holds
	held       tfsdk.State
	writes     int
}

// serve returns a harness that takes r through plans and applies under the server.
func (r *thing) serve() *plantest.Harness {
	return plantest.New(nil, plantest.Served(settleserver.NewProtocol6, r, nil))
}

func (r *thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_thing"
}

func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = maps.Clone(r.attributes)
	resp.Schema.Attributes["id"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
}

func (r *thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.send(ctx, req.Plan)
	resp.State, resp.Diagnostics = r.answer(ctx)
}

func (r *thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.send(ctx, req.Plan)
	resp.State, resp.Diagnostics = r.answer(ctx)
}

func (r *thing) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State, resp.Diagnostics = r.answer(ctx)
}

func (r *thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (r *thing) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
	r.held = resp.State
}

func (r *thing) send(ctx context.Context, plan tfsdk.Plan) {
	r.held, r.writes = tfsdk.State(plan), r.writes+1
	for name, value := range r.fills {
		if sent := r.holds(name); sent.IsNull() || sent.IsUnknown() {
			r.held.SetAttribute(ctx, path.Root(name), value)
		}
	}
	r.held.Raw, _ = tftypes.Transform(r.held.Raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if !v.IsKnown() {
			v = tftypes.NewValue(tftypes.String, fmt.Sprint("id-", r.writes))
		}
		return v, nil
	})
}

func (r *thing) answer(ctx context.Context) (answer tfsdk.State, diags diag.Diagnostics) {
	answer = r.held
	for name, value := range r.answers {
		diags.Append(answer.SetAttribute(ctx, path.Root(name), value)...)
	}
	return answer, diags
}

func (r *thing) holds(name string) (value attr.Value) {
	r.held.GetAttribute(context.Background(), path.Root(name), &value)
	return value
}

// drift changes an attribute outside Terraform.
func (r *thing) drift(name string, value any) {
	r.held.SetAttribute(context.Background(), path.Root(name), value)
}

// created returns a harness for a thing with attributes, created from config.
func created(attributes map[string]schema.Attribute, config plantest.Values) *plantest.Harness {
	h := (&thing{attributes: attributes}).serve()
	h.Apply(config)
	return h
}

func show(result plantest.Result) { fmt.Println(result.Action, result.Changed) }

// rotating is a thing whose Update asks whether to send its secret.
type rotating struct{ *thing }

func (r rotating) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.thing.Update(ctx, req, resp)
	rotate, diags := planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root("auth_token_wo"))
	resp.Diagnostics.Append(diags...)
	fmt.Println("rotate:", rotate)
}

// watchful is a thing whose Read can tell that someone else has set its secret.
type watchful struct{ *thing }

func (r watchful) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.thing.Read(ctx, req, resp)
	if setElsewhere := !resp.State.Raw.Equal(req.State.Raw); setElsewhere {
		resp.Diagnostics.Append(planmodifiers.ForgetSecret(ctx, req.State, resp.Private, path.Root("auth_token_wo"))...)
	}
}

// configured is [thing.serve] in a provider that takes a region and default tags, and has a data source.
func configured(r *thing, config plantest.Values) *plantest.Harness {
	newServer := func(p provider.Provider) func() tfprotov6.ProviderServer {
		return settleserver.NewProtocol6(regional{p})
	}
	target := plantest.Served(newServer, r, nil, lookup{})
	target.ProviderConfig = config
	return plantest.New(nil, target)
}

type regional struct{ provider.Provider }

func (regional) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	tags := map[string]providerschema.Attribute{"tags": providerschema.MapAttribute{Optional: true, ElementType: types.StringType}}
	resp.Schema.Attributes = map[string]providerschema.Attribute{"region": providerschema.StringAttribute{Optional: true}}
	resp.Schema.Blocks = map[string]providerschema.Block{
		"default_tags": providerschema.ListNestedBlock{NestedObject: providerschema.NestedBlockObject{Attributes: tags}},
	}
}

// lookup is a data source that finds the account.
type lookup struct{}

func (lookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "test_lookup"
}

func (lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"key":   dataschema.StringAttribute{Required: true},
		"value": dataschema.StringAttribute{Computed: true},
	}
}

func (lookup) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics = resp.State.SetAttribute(ctx, path.Root("value"), "111122223333")
}

// tooLenient is a provider's own modifier, which takes any one of the ciphers in state for all of them.
type tooLenient struct{}

func (tooLenient) Description(context.Context) string         { return "" }
func (tooLenient) MarkdownDescription(context.Context) string { return "" }

func (tooLenient) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if slices.Contains(strings.Split(req.StateValue.ValueString(), ","), req.PlanValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}
