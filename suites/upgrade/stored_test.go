package upgrade

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// stored is what the framework resources of release 508ada1, which called the library
// themselves, left behind after applying Config.
type stored struct {
	TypeName string
	Config   values
	State    plantest.State
	Cloud    json.RawMessage
}

func TestStateFromBeforeTheServer(t *testing.T) {
	for _, tc := range []struct {
		file, reason string
		edit         values
		edited       plantest.Action
		needs        []runner.Need
	}{
		{"rule", "another owner", values{"source_security_group_id": "444455556666/" + groupA}, replace, nil},
		{"policy", "another reference", reference("ELBSecurityPolicy-2016-08"), update, nil},
		{"load_balancer", "a removal that only the record shows", values{"desync_mitigation_mode": nil}, update, nil},
		{"stack", "a masked secret", values{"parameters": values{"Password": "rotated"}}, update, nil},
		{"stack_set", "a masked secret", values{"parameters": values{"Password": "rotated"}}, update, nil},
		{"stack_write_only", "a secret that only its digest shows", values{"parameters_wo": values{"Password": "rotated"}}, update, []runner.Need{runner.NeedsWriteOnly}},
		{"cache_write_only", "a secret that only its digest shows", values{"auth_token_wo": "rotated-" + secret}, update, []runner.Need{runner.NeedsWriteOnly}},
	} {
		t.Run(tc.file, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join("testdata", tc.file+".json"))
			require.NoError(t, err)
			var old stored
			require.NoError(t, json.Unmarshal(text, &old))

			runner.Each(t, func(t *testing.T, e runner.Engine) {
				r := newReleases(t, old.TypeName)
				require.NoError(t, os.WriteFile(r.cloudFile, old.Cloud, 0o600))
				s := e.Start(t, r.framework)
				s.SetState(old.State)
				assert.Equal(t, noOp, s.Plan(old.Config).Action)

				edited := plantest.With(old.Config, tc.edit)
				assert.Equal(t, tc.edited, s.Apply(edited).Action, tc.reason)
				assert.Equal(t, noOp, s.Plan(edited).Action)
			}, tc.needs...)
		})
	}
}
