package served_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

// The library knows these validators only by their descriptions, so this test fails if a release rewords them.
func TestAValidatorThatAllowsOneBlockStandsForAKey(t *testing.T) {
	for name, c := range map[string]struct {
		list      validator.List
		set       validator.Set
		allowsOne bool
	}{
		"SizeAtMost(1)":     {listvalidator.SizeAtMost(1), setvalidator.SizeAtMost(1), true},
		"SizeBetween(0, 1)": {listvalidator.SizeBetween(0, 1), setvalidator.SizeBetween(0, 1), true},
		"SizeBetween(1, 1)": {listvalidator.SizeBetween(1, 1), setvalidator.SizeBetween(1, 1), true},
		"SizeAtMost(2)":     {listvalidator.SizeAtMost(2), setvalidator.SizeAtMost(2), false},
		"SizeAtMost(11)":    {listvalidator.SizeAtMost(11), setvalidator.SizeAtMost(11), false},
	} {
		for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
			t.Run(name+"/"+string(kind), func(t *testing.T) {
				s, r := scene{t: t, Service: new(remote.Service)}, disks(kind)
				thing := r.schema.Framework(s.Service, r.declared)
				switch block := thing.Blocks["disk"].(type) {
				case schema.ListNestedBlock:
					block.Validators = []validator.List{c.list}
					thing.Blocks["disk"] = block
				case schema.SetNestedBlock:
					block.Validators = []validator.Set{c.set}
					thing.Blocks["disk"] = block
				}
				s.Session = runner.Plantest().Start(t, plantest.Served(settleserver.NewProtocol6, thing, nil))
				if c.allowsOne {
					anEditedDiskKeepsItsSize(t, s)
				} else {
					assert.ErrorContains(t, s.Try().Plan(oneDisk("hdd")).Err(), needsAKey)
				}
			})
		}
	}
}
