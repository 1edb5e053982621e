package graph_test

// The server does no harm that the bare provider does not.

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestWritingTheServicesAnswerReplacesNothing(t *testing.T) {
	resource{
		schema:   fields{"collation": replacing},
		declared: table{"collation": {planmodifiers.UseStateIfSatisfied(normalize.Reference{Prefix: "DEFAULT"})}},
		store: func(held values) {
			if held["collation"] == "DEFAULT" {
				held["collation"] = "en_GB"
			}
		},
	}.story(t, func(t *testing.T, s scene) {
		s.created(values{"collation": "DEFAULT"})
		s.plans(plantest.Replace, "another collation", values{"collation": "sv_SE"})
		assert.NotEqual(t, plantest.Replace, s.Apply(values{"collation": "en_GB"}).Action)
		assert.Nil(t, s.Deleted)
	})
}

const jobsARN = "arn:aws:sqs:eu-west-1:" + account + ":jobs"

// consumer has the manual's example of From. The service answers a queue's name with its ARN.
var consumer = resource{
	schema: fields{"queue": replacing, "note": text},
	declared: table{"queue": {afterLookUp(func(account string, s planmodifiers.Scope) planmodifiers.Declaration {
		return planmodifiers.UseStateIfSatisfied(normalize.NameOrARN{Account: account, Region: s.Provider("region").String(), Kind: "sqs"})
	})}},
	store: func(held values) {
		if held["queue"] == "jobs" {
			held["queue"] = jobsARN
		}
	},
}

// consumerInRegionHCL takes a number, whose change makes the region unknown, and the queue.
const consumerInRegionHCL = `
resource "terraform_data" "region" {
  input            = "eu-west-1"
  triggers_replace = %d
}
provider "test" { region = terraform_data.region.output }
resource "test_thing" "test" { queue = %q }`

func TestAnUnknownRegionReplacesNothing(t *testing.T) {
	consumer.underCLIs(t, func(t *testing.T, s scene) {
		s.configuref(consumerInRegionHCL, 1, "jobs")
		s.Run("apply")
		s.configuref(consumerInRegionHCL, 2, "jobs")
		require.Equal(t, plantest.Replace, s.Run("apply").Changes["terraform_data.region"], "the region is unknown in the plan")
		assert.Nil(t, s.Deleted)

		s.configuref(consumerInRegionHCL, 2, "mail")
		assert.Equal(t, changes{thing: plantest.Replace}, s.Run("plan").Changes)
	})
}

// Where only sensitivity changes, Terraform makes an update of an empty plan, and plans again in the apply.
func TestAnImportWithASensitiveVariableCanBeApplied(t *testing.T) {
	const config = `
provider "test" { region = "eu-west-1" }
variable "note" {
  default   = "private"
  sensitive = true
}
resource "test_thing" "test" {
  note = var.note
  %s
}`
	for name, c := range map[string]struct {
		resource
		held        values
		same, other string
	}{
		"a list in another order": {allowList, values{"hosts": list{"a", "b"}}, `hosts = ["b", "a"]`, `hosts = ["b", "c"]`},
		"a rule from a look-up":   {consumer, values{"queue": jobsARN}, `queue = "jobs"`, `queue = "mail"`},
	} {
		t.Run(name, func(t *testing.T) {
			c.ways = onFramework
			c.underCLIs(t, func(t *testing.T, s scene) {
				s.Held = with(c.held, values{"id": "thing", "note": "private"})
				s.configuref(config, c.same)
				s.Run("import", thing, "thing")
				s.Run("apply")
				assert.Nil(t, s.Deleted)
				assert.Empty(t, s.Run("plan").Changes)

				s.configuref(config, c.other)
				assert.Contains(t, s.Run("plan").Changes, thing)
			})
		})
	}
}

func TestStoringAnOrderCallsNothing(t *testing.T) {
	allowList.story(t, func(t *testing.T, s scene) {
		s.created(values{"hosts": list{"b", "a"}})
		reordered := values{"hosts": list{"a", "b"}}
		assert.Equal(t, reordered["hosts"], s.Apply(reordered, plantest.NoRefresh()).State.Values["hosts"])
		assert.Equal(t, 1, s.Writes, "only the create")
		s.quiet("stored", reordered)

		s.Apply(values{"hosts": list{"a", "c"}})
		s.holds(values{"hosts": list{"a", "c"}})
	})
}

func TestAnImportBlockTakesAValueThatDoesNotCount(t *testing.T) {
	const config = `
import {
  to = test_thing.test
  id = "thing"
}
resource "test_thing" "test" {
  type = "slow"
  iops = 3000
}
output "iops" { value = tostring(test_thing.test.iops) }`
	volume(served.Attribute{Kind: served.Int, Computed: true}).underCLIs(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "type": "slow"}
		s.Configure(config)
		assert.Equal(t, "3000", s.Run("apply").Outputs["iops"])
	})
}

// Terraform has every string in NFC, and the framework passes on an answer as it comes.
func TestAnAnswerInAnotherNormalFormIsNoDrift(t *testing.T) {
	disk(atLeast, planmodifiers.ManagedKeysOnly()).story(t, func(_ *testing.T, s scene) {
		config := values{"size": 20, "labels": values{"\u00e5r": "2"}}
		s.created(config)
		s.Held["labels"] = values{"a\u030ar": "2"}
		s.quiet("the same key, decomposed", config)
		s.Held["labels"] = values{"ar": "2"}
		s.plans(plantest.Update, "another key", config)
	})
}

func TestAnUpdateThatCallsNothingKeepsTheSDKsTimeouts(t *testing.T) {
	const limit = 3 * time.Hour
	// SDKv2 keeps a resource's timeouts in private state, and falls back to 20 minutes.
	needsItsTimeout := func(r *schema.Resource) {
		r.Timeouts = &schema.ResourceTimeout{Delete: new(limit)}
		r.DeleteContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if got := d.Timeout(schema.TimeoutDelete); got != limit {
				return diag.Errorf("Delete has %s, and needs %s", got, limit)
			}
			return nil
		}
	}
	thenDestroys := func(t *testing.T, s scene, config values) {
		writes := s.Writes
		require.Equal(t, plantest.Update, s.Apply(config).Action)
		assert.Equal(t, writes, s.Writes)
		s.Destroy()
	}

	t.Run("a resource with no Update", func(t *testing.T) {
		resource{
			schema: fields{"password": replacing}, declared: table{"password": {masked}}, answer: hides(), ways: onSDK, editSDK: needsItsTimeout,
		}.story(t, func(t *testing.T, s scene) {
			s.imported(values{"password": "first"})
			thenDestroys(t, s, values{"password": "first"})
		})
	})
	t.Run("an order that is only stored", func(t *testing.T) {
		r := allowList
		r.ways, r.editSDK = onSDK, needsItsTimeout
		r.story(t, func(t *testing.T, s scene) {
			s.created(values{"hosts": list{"b", "a"}})
			thenDestroys(t, s, values{"hosts": list{"a", "b"}})
		})
	})
}

var (
	errNeedsShards = errors.New("a provisioned stream needs shards")
	errHasShards   = errors.New("an on-demand stream takes no shards")
)

// checkShards is a CustomizeDiff like that of aws_kinesis_stream.
func checkShards(_ context.Context, d *schema.ResourceDiff, _ any) error {
	switch isOnDemand, hasShards := d.Get("capacity.0.mode") == "ON_DEMAND", d.Get("shards").(int) > 0; {
	case isOnDemand && hasShards:
		return errHasShards
	case !isOnDemand && !hasShards:
		return errNeedsShards
	}
	return nil
}

func TestRemovingAComputedBlockPassesACheckOfItsSibling(t *testing.T) {
	provisioned := list{values{"mode": "PROVISIONED"}}
	resource{
		schema:   fields{"capacity": {Kind: served.ListBlock, Computed: true, Of: fields{"mode": text}}, "shards": number},
		declared: table{"capacity": {planmodifiers.AbsentIs(provisioned)}},
		store: func(held values) {
			if held["capacity"] == nil {
				held["capacity"] = provisioned
			}
		},
		patches: true,
		ways:    onSDK,
		editSDK: func(r *schema.Resource) { r.Schema["capacity"].MaxItems, r.CustomizeDiff = 1, checkShards },
	}.story(t, func(t *testing.T, s scene) {
		s.created(values{"capacity": list{values{"mode": "ON_DEMAND"}}})
		assert.ErrorContains(t, s.Try().Plan(values{}).Err(), errNeedsShards.Error())

		assert.Equal(t, plantest.Update, s.Apply(values{"shards": 2}).Action)
		s.holds(values{"capacity": provisioned, "shards": 2})
		s.quiet("as applied", values{"shards": 2})
	})
}
