package graph_test

// An update changes in the service what the plan showed, and nothing else.

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// disk has a size that the service may raise, and labels that others add to. Its Update sends both whole.
func disk(size, labels planmodifiers.Declaration) resource {
	return resource{schema: fields{"size": number, "labels": textMap, "note": text}, declared: table{"size": {size}, "labels": {labels}}}
}

var (
	smallDisk = values{"size": 20, "labels": values{"team": "red"}}
	grownDisk = values{"size": 25, "labels": values{"team": "red", "guest": "admin"}}
)

const editedDiskHCL = `
resource "test_thing" "test" {
  size   = 20
  labels = { team = "red" }
  note   = "edited"
}`

func TestASavedPlanKeepsWhatOthersHaveDoneSince(t *testing.T) {
	disk(atLeast, planmodifiers.ManagedKeysOnly()).underCLIs(t, func(_ *testing.T, s scene) {
		s.created(smallDisk)
		s.Held = with(s.Held, grownDisk)
		s.Configure(editedDiskHCL)
		s.Run("plan", "-out=saved")

		since := values{"size": 40, "labels": values{"team": "red", "audit": "open"}}
		s.Held = with(s.Held, since)
		s.Run("apply", "saved")
		s.holds(with(since, values{"note": "edited"}))
	})
}

func lookedUp(declaration planmodifiers.Declaration) planmodifiers.Declaration {
	return afterLookUp(func(string, planmodifiers.Scope) planmodifiers.Declaration { return declaration })
}

var lookedUpDisk = disk(lookedUp(atLeast), lookedUp(planmodifiers.ManagedKeysOnly()))

// A run may stop when a look-up fails, so these stories judge what the service is left with.
func TestALookUpThatFailsInHalfOfARunLowersAndErasesNothing(t *testing.T) {
	for failing, directories := range map[string]struct{ plan, apply map[string]string }{
		"plan": {apply: directory()}, "apply": {plan: directory()},
	} {
		t.Run(failing, func(t *testing.T) {
			lookedUpDisk.underCLIs(t, func(t *testing.T, s scene) {
				s.created(smallDisk)
				s.Held = with(s.Held, grownDisk)
				s.Configure(editedDiskHCL)

				s.Directory = directories.plan
				last := s.Try().Run("plan", "-out=saved")
				if last.Err() == nil {
					s.Directory = directories.apply
					last = s.Try().Run("apply", "saved")
				}
				s.holds(grownDisk)
				if last.Err() == nil {
					s.holds(values{"note": "edited"})
				} else {
					assert.Equal(t, plantest.ProviderError, last.Failure(), "only the server may stop the run:\n%s", last.Result)
				}
			})
		})
	}
}

func TestWhatOthersOwnOutlastsAFailedLookUp(t *testing.T) {
	lookedUpDisk.story(t, func(t *testing.T, s scene) {
		s.created(smallDisk)
		s.Held = with(s.Held, grownDisk)
		s.Directory = nil
		assert.Contains(t, warnings(s.Refresh()), "the directory has no")

		s.Directory = directory()
		edited := with(smallDisk, values{"note": "edited"})
		s.Apply(edited)
		s.holds(with(grownDisk, values{"note": "edited"}))
		s.plans(plantest.Update, "more than the service has", with(edited, values{"size": 26}))
	})
}

func TestAFailedLookUpHidesNoDriftAndStopsNoDestroy(t *testing.T) {
	caseless := planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})
	resource{schema: fields{"owner": text}, declared: table{"owner": {lookedUp(caseless)}}}.story(t, func(t *testing.T, s scene) {
		config := values{"owner": "ann"}
		s.created(config)
		s.Directory = nil
		assert.Contains(t, warnings(s.plans(plantest.NoOp, "no drift", config)), "the directory has no")

		s.Held["owner"] = "bob"
		s.plans(plantest.Update, "another owner", config)
		assert.Nil(t, s.Destroy().State.Values)
		assert.NotNil(t, s.Deleted)
	})
}

func TestASiblingThatIsLeftOutCountsAsItsSDKDefault(t *testing.T) {
	r := volume(number)
	r.ways, r.editSDK = onSDK, func(r *schema.Resource) { r.Schema["type"].Default = "fast" }
	r.story(t, func(_ *testing.T, s scene) {
		s.created(values{"type": "slow", "iops": 4000})
		s.Apply(values{"iops": 5000})
		s.holds(values{"type": "fast", "iops": 5000})
	})
}

// rollsBack applies config, whose password is in doubt. Terraform allows no update of a
// framework resource in which nothing differs, so there a warning will do.
func (s scene) rollsBack(config values) {
	s.t.Helper()
	rollback := s.Apply(config)
	if s.way == served.SDKTable || rollback.Action == plantest.Update {
		s.holds(values{"password": config["password"]})
		return
	}
	assert.Contains(s.t, warnings(rollback), "password")
	assert.Contains(s.t, warnings(s.Plan(config)), "password", "each plan warns")
}

func TestARollbackIsSentOrAnnouncedUntilTheNextUpdate(t *testing.T) {
	function.withoutTimestamp().story(t, func(_ *testing.T, s scene) {
		s.created(firstRelease)
		s.timesOut(secondRelease)
		s.rollsBack(firstRelease)

		edited := with(firstRelease, values{"note": "edited"})
		s.Apply(edited)
		s.holds(edited)
		s.quiet("the update has ended the doubt", edited)
	})
}

func TestAnUpdateAfterUntaintSendsWhatCreateDidNot(t *testing.T) {
	function.story(t, func(t *testing.T, s scene) {
		s.Lingers = true
		s.timesOut(firstRelease)
		s.Held = values{"id": "thing", "password": "generated"} // The call that sets the arguments was the one that failed.
		state := s.State()
		require.True(t, state.Tainted)
		if s.engine.IsCLI() {
			s.Run("untaint", thing)
		} else {
			state.Tainted = false
			s.SetState(state)
		}

		edited := with(firstRelease, values{"note": "edited"})
		assert.Equal(t, plantest.Update, s.Apply(edited).Action)
		s.holds(edited)
	})
}

func TestASuppressedRemovalFromAStringReachesTheService(t *testing.T) {
	for name, ciphers := range map[string]any{"one is left": "AES", "empty": "", "absent": nil} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"ciphers": {Kind: served.String, Suppress: strings.Contains}},
				declared: table{"ciphers": {planmodifiers.ShowSuppressedChange()}},
				patches:  true,
				ways:     onSDK,
			}.story(t, func(t *testing.T, s scene) {
				s.created(values{"ciphers": "AES,RC4"})
				s.Apply(values{"ciphers": ciphers})
				if ciphers == "" {
					assert.Nil(t, s.Held["ciphers"])
				} else {
					s.holds(values{"ciphers": ciphers})
				}
			})
		})
	}
}

func TestASuppressedRemovalOfACollectionIsSentOrRefused(t *testing.T) {
	isRemoval := func(_, planned string) bool { return planned == "" || planned == "0" }
	rule, rules := fields{"name": text, "port": number}, list{values{"name": "ssh", "port": 22}}
	for name, c := range map[string]struct {
		attribute served.Attribute
		value     list
	}{
		"Computed list of blocks":   {served.Attribute{Kind: served.ListBlock, Of: rule, Computed: true}, rules},
		"Computed set of blocks":    {served.Attribute{Kind: served.SetBlock, Of: rule, Computed: true}, rules},
		"suppressed list of blocks": {served.Attribute{Kind: served.ListBlock, Of: rule, Suppress: isRemoval}, rules},
		"suppressed set of strings": {served.Attribute{Kind: served.Set, Suppress: isRemoval}, list{"ssh"}},
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"rule": c.attribute},
				declared: table{"rule": {planmodifiers.ShowSuppressedChange()}},
				patches:  true,
				ways:     onSDK,
				editSDK:  rejectsAnyRule,
			}.story(t, func(t *testing.T, s scene) {
				s.created(values{"rule": c.value})
				removal := s.Try().Apply(values{})
				if err := removal.Err(); err != nil {
					require.NotContains(t, err.Error(), leftOver)
					assert.Equal(t, plantest.ProviderError, removal.Failure())
					assert.ErrorContains(t, err, "rule")
					s.holds(values{"rule": c.value})
					return
				}
				assert.Empty(t, s.Held["rule"])
				s.quiet("removed", values{})
			})
		})
	}
}

const leftOver = "Update was given an element"

// rejectsAnyRule fails an Update that finds an element in "rule", even one of zeros.
func rejectsAnyRule(r *schema.Resource) {
	update := r.UpdateContext
	r.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		rules := d.Get("rule")
		if set, isSet := rules.(*schema.Set); isSet {
			rules = set.List()
		}
		if len(rules.(list)) > 0 {
			return diag.Errorf("%s: %v", leftOver, rules)
		}
		return update(ctx, d, meta)
	}
}

// restorable starts from a snapshot, which the service never returns.
var restorable = resource{
	schema:   fields{"snapshot": replacing, "note": text},
	declared: table{"snapshot": {planmodifiers.OnlyAtCreation()}},
	answer:   hides("snapshot"),
}

func TestTheDoubtAfterAnImportEndsAtTheFirstUpdate(t *testing.T) {
	restorable.story(t, func(_ *testing.T, s scene) {
		restored := values{"note": "edited", "snapshot": "monday"}
		s.imported(values{})
		s.plans(plantest.Update, "it may have been created from that snapshot", restored)
		s.Apply(values{"note": "edited"})
		s.plans(plantest.Replace, "an update has said that it has no snapshot", restored)
	})
}

func TestTheWarningAfterAnImportNamesOneCause(t *testing.T) {
	restorable.story(t, func(t *testing.T, s scene) {
		s.imported(values{})
		warned := s.Plan(values{"snapshot": "monday"}).Warnings()
		require.Len(t, warned, 1)
		assert.Contains(t, warned[0].Detail, "snapshot")
		assert.Contains(t, warned[0].Detail, "import")
		assert.NotRegexp(t, `(?i)fail|sensitive`, warned[0].Detail)
	})
}
