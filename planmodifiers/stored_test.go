package planmodifiers_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// storedResource has every kind of record, and every kind of address. testdata/v1.tfstate is from
// a schema in which "list" and "set" have no key, so it names their elements by index and by content.
func storedResource() echo.Resource {
	element := echo.Attributes{
		"name": optionalCaseless, "group": optionalComputedWith(reset),
		"port": schema.Int64Attribute{Optional: true}, "on": schema.BoolAttribute{Optional: true},
	}
	object := schema.NestedAttributeObject{Attributes: element}
	byName := planmodifiers.UseStateByKey("name")
	return echo.Resource{
		Attributes: echo.Attributes{
			"group": optionalComputedWith(reset),
			"token": writeOnly, "token_at": rotatedAt("token"),
			"keys": schema.MapAttribute{Optional: true, WriteOnly: true, ElementType: types.StringType}, "keys_at": rotatedAt("keys"),
			"networks": schema.SetAttribute{Optional: true, CustomType: settletypes.SetType[normalize.Unordered[clearedCIDR]]{}},
			"list":     schema.ListNestedAttribute{Optional: true, NestedObject: object, PlanModifiers: []planmodifier.List{byName}},
			"map":      schema.MapNestedAttribute{Optional: true, NestedObject: object},
			"keyed":    schema.ListNestedAttribute{Optional: true, NestedObject: object, PlanModifiers: []planmodifier.List{byName}},
		},
		Blocks: echo.Blocks{"set": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: element}, PlanModifiers: []planmodifier.Set{byName}}},
	}
}

func storedElement(group any) values {
	return values{"name": "Web", "port": 443, "on": true, "group": group}
}

var storedConfig = values{
	"group": "mine", "token": "first-secret", "keys": values{"a": "second-secret", "b": "third-secret"}, "networks": list{"10.1.2.3/16"},
	"list": list{storedElement("mine")}, "map": values{"k": storedElement("mine")}, "keyed": list{storedElement("mine")}, "set": list{storedElement("mine")},
}

// stateV1 reads the state that Terraform wrote for storedConfig, with records that a resource
// stored itself, on a provider without the server. The file must never change.
func stateV1(t *testing.T) plantest.State {
	return runner.ReadState(t, "testdata/v1.tfstate")
}

func TestRecordsOfFormat1OpenUnderTheServer(t *testing.T) {
	story(t, storedResource(), func(t *testing.T, s *runner.Session, r *echo.Resource) {
		assertHonoured := func(config values) {
			assertQuiet(t, s.Plan(config))
			assertUpdate(t, s.Plan(with(config, values{
				"group": nil, "token": "other", "keys": nil,
				"list": list{storedElement(nil)}, "map": values{"k": storedElement(nil)}, "keyed": list{storedElement(nil)}, "set": list{storedElement(nil)},
			})), "group", "token_at", "keys_at", "list[0].group", `map["k"].group`, "keyed[0].group", "set")
		}
		s.SetState(stateV1(t))
		assertHonoured(storedConfig)

		respelled := with(storedConfig, values{"networks": list{"10.1.0.0/16"}})
		assertUpdate(t, assertOnlyStored(t, s, r, respelled), "networks")
		assertHonoured(respelled)
	}, runner.NeedsWriteOnly)
}

func TestUnreadableOrNewerRecordsCountAsNone(t *testing.T) {
	for why, records := range map[string]map[string][]byte{
		"another shape":  {"tfsettle.v1.configured": []byte(`{"group":true}`), "tfsettle.v1.secrets": []byte(`["token"]`)},
		"a short digest": {"tfsettle.v1.secrets": []byte(`{"token":{"salt":"","digest":""}}`)},
		"a later format": {"tfsettle.v2.configured": []byte(`["group"]`)},
	} {
		r := storedResource()
		h := plantest.New(t, echo.Served(&r))
		state := stateV1(t)
		var err error
		state.Private, err = json.Marshal(records)
		require.NoError(t, err)
		h.SetState(state)
		assert.Equal(t, []string{"token_at"}, h.Plan(with(storedConfig, values{"group": nil, "keys": nil})).Changed, why)
	}
}

func TestRecordsOutlastANewAttribute(t *testing.T) {
	build := func(extra bool) echo.Resource {
		inner := echo.Attributes{"name": optional, "port": optionalComputedWith(reset)}
		if extra {
			inner["description"], inner["etag"] = optional, computed
		}
		return setBlock.keyedResource(inner)
	}
	for _, extra := range []bool{false, true} {
		t.Run(fmt.Sprint(extra), func(t *testing.T) {
			story(t, build(false), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(setBlock.config(values{"name": "a", "port": "1"}))
				next := build(extra)
				s.Switch(echo.Served(&next))
				assert.Equal(t, plantest.Update, s.Plan(setBlock.config(values{"name": "a"})).Action)
			})
		})
	}
}

type clearedCIDR struct {
	normalize.Configured[string, clearedCIDR]
}

func (clearedCIDR) Rule() normalize.Rule[string] { return normalize.CIDR{IgnoreHostBits: true} }
