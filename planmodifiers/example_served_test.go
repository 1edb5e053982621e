package planmodifiers_test

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// servedTarget is a resource under settleserver that sends its plan to service, and stores
// the answer as it comes.
func servedTarget(service *remote.Service, attributes map[string]schema.Attribute) plantest.Target {
	p := remote.Provider(service, remote.Resource{Attributes: attributes, Service: service})
	return plantest.Target{Server: settleserver.NewProtocol6(p)(), TypeName: remote.TypeName}
}

func servedBy(service *remote.Service, attributes map[string]schema.Attribute) *plantest.Harness {
	return plantest.New(nil, servedTarget(service, attributes))
}

// adding returns a service that fills in an attribute that it is not sent.
func adding(name string, value any) *remote.Service {
	return &remote.Service{Store: func(sent plantest.Values) {
		if sent[name] == nil {
			sent[name] = value
		}
	}}
}

// omitting returns a service that never returns an attribute.
func omitting(name string) *remote.Service {
	return &remote.Service{Answer: func(held plantest.Values) { delete(held, name) }}
}

func ExampleAbsentIs() {
	level := schema.StringAttribute{
		Optional:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.AbsentIs("Off")},
	}
	service := adding("level", "Off")
	h := servedBy(service, map[string]schema.Attribute{"level": level})
	h.Apply(plantest.Values{})
	fmt.Println("the service added its default:", h.Plan(plantest.Values{}).Action)

	service.Held["level"] = "Debug"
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
	h := servedBy(adding("retries", 0), map[string]schema.Attribute{"retries": retries})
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
	h := servedBy(omitting("filename"), map[string]schema.Attribute{"filename": filename})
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
	h := servedBy(omitting("snapshot"), map[string]schema.Attribute{"snapshot": snapshot})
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
	service := new(remote.Service)
	h := servedBy(service, map[string]schema.Attribute{"labels": labels})
	config := plantest.Values{"labels": map[string]string{"team": "web", "tier": "1"}}
	h.Apply(config)

	service.Held["labels"].(plantest.Values)["scanned"] = "today"
	fmt.Println("someone added a key:", h.Plan(config).Action)
	fmt.Println("tier is removed:", h.Apply(plantest.Values{"labels": map[string]string{"team": "web"}}).Action)
	fmt.Println(service.Held["labels"])
	// Output:
	// someone added a key: no-op
	// tier is removed: update
	// map[scanned:today team:web]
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
	target := servedTarget(new(remote.Service), attributes)
	target.ProviderConfig = plantest.Values{"default_tags": []plantest.Values{{"tags": map[string]string{"env": "prod", "team": "ops"}}}}
	h := plantest.New(nil, target)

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
	h := servedBy(adding("iops", 100), attributes)
	h.Apply(plantest.Values{"type": "gp2"})
	fmt.Println("gp2 reports its iops:", h.Plan(plantest.Values{"type": "gp2"}).Action)

	h.Apply(plantest.Values{"type": "io1", "iops": 3000})
	fmt.Println("io1 gets more:", h.Plan(plantest.Values{"type": "io1", "iops": 4000}).Action)
	// Output:
	// gp2 reports its iops: no-op
	// io1 gets more: update
}

func ExampleFilledWhileSet() {
	attributes := map[string]schema.Attribute{
		"token_policy": schema.StringAttribute{Optional: true},
		"policy": schema.StringAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.String{planmodifiers.FilledWhileSet("token_policy")},
		},
	}
	h := servedBy(adding("policy", "reader"), attributes)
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
	service := new(remote.Service)
	h := servedBy(service, attributes)
	for _, recordType := range []string{"CNAME", "TXT"} {
		config := plantest.Values{"type": recordType, "value": "Example.com"}
		h.Apply(config)

		service.Held["value"] = "example.com."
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

	service := &remote.Service{Directory: map[string]string{"account": "111122223333"}}
	target := servedTarget(service, map[string]schema.Attribute{"queue": queue})
	target.ProviderConfig = plantest.Values{"region": "us-east-1"}
	h := plantest.New(nil, target)
	h.Apply(plantest.Values{"queue": "jobs"})

	const arn = "arn:aws:sqs:us-east-1:111122223333:jobs"
	service.Held["queue"] = arn
	fmt.Println("the service answers its ARN:", h.Plan(plantest.Values{"queue": "jobs"}).Action)

	// The first update only stores the spelling.
	for _, queue := range []string{arn, "arn:aws:sqs:us-east-1:444455556666:jobs"} {
		service.Writes = 0
		action := h.Apply(plantest.Values{"queue": queue}).Action
		fmt.Println(queue, action, "- requests:", service.Writes)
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
	service := &remote.Service{Store: func(sent plantest.Values) { sent["records"].([]any)[0].(plantest.Values)["id"] = "r-1" }}
	h := servedBy(service, map[string]schema.Attribute{"records": records})
	h.Apply(plantest.Values{"records": []plantest.Values{{"name": "www", "type": "A"}}})

	planned := h.Plan(plantest.Values{"records": []plantest.Values{{"name": "www", "type": "TXT"}, {"name": "www", "type": "A"}}}).Planned
	fmt.Println("TXT:", plantest.At(planned, "records", 0, "id"))
	fmt.Println("A:", plantest.At(planned, "records", 1, "id"))
	// Output:
	// TXT: (known after apply)
	// A: r-1
}

func ExampleDefaultIs() {
	group := schema.StringAttribute{
		Optional:      true,
		Computed:      true,
		PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))},
	}
	h := servedBy(adding("group", "default"), map[string]schema.Attribute{"group": group})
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
	h := servedBy(new(remote.Service), map[string]schema.Attribute{"zone": zone})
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
	h := servedBy(new(remote.Service), map[string]schema.Attribute{"encryption": encrypted})
	h.Apply(plantest.Values{"encryption": "required"})

	fmt.Println("unknown:", h.Plan(plantest.Values{"encryption": plantest.Unknown("required")}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"encryption": "none"}).Action)
	// Output:
	// unknown: update
	// edited: replace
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
	h := servedBy(adding("key_set_at", "noon"), attributes)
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
		service := &remote.Service{Held: plantest.Values{"id": "thing", "password": "****"}}
		h := servedBy(service, map[string]schema.Attribute{
			"password": schema.StringAttribute{Required: true, Sensitive: true, PlanModifiers: modifiers},
			"size":     schema.Int64Attribute{Optional: true},
		})
		h.Import("db-1")

		result := h.Apply(plantest.Values{"password": "hunter2", "size": 2}, plantest.IgnoreChanges("password"))
		fmt.Println("refused:", result.Err() != nil, "- Update was given:", service.Sent["password"])
	}
	// Output:
	// refused: true - Update was given: <nil>
	// refused: false - Update was given: ****
}

func ExampleShowSuppressedChange() {
	// The provider's own modifier takes any shorter list of ciphers for the same.
	tooLenient := authored(func(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if slices.Contains(strings.Split(req.StateValue.ValueString(), ","), req.PlanValue.ValueString()) {
			resp.PlanValue = req.StateValue
		}
	})
	for _, modifiers := range [][]planmodifier.String{{tooLenient}, {tooLenient, planmodifiers.ShowSuppressedChange()}} {
		h := servedBy(new(remote.Service), map[string]schema.Attribute{"ciphers": schema.StringAttribute{Required: true, PlanModifiers: modifiers}})
		h.Apply(plantest.Values{"ciphers": "AES,RC4"})
		fmt.Println(h.Plan(plantest.Values{"ciphers": "AES"}).Planned["ciphers"])
	}
	// Output:
	// AES,RC4
	// AES
}
