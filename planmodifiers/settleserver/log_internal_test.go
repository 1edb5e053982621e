package settleserver

import (
	"bytes"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/pair"
)

func TestTheLogIsOnWhenTerraformWouldShowIt(t *testing.T) {
	t.Setenv("TF_ACC_LOG_PATH", "")
	for levels, want := range map[[2]string]bool{
		{"", ""}: false, {"warn", ""}: false, {"trace", "INFO"}: false,
		{"Debug", ""}: true, {"json", ""}: true, {"1", ""}: true, {"off", "debug"}: true,
	} {
		t.Setenv("TF_LOG", levels[0])
		t.Setenv("TF_LOG_PROVIDER", levels[1])
		assert.Equal(t, want, isLogged(t.Context()), "%q", levels)
	}
}

func TestALogThatIsOffCostsNothing(t *testing.T) {
	for _, name := range []string{"TF_LOG", "TF_LOG_PROVIDER", "TF_ACC_LOG_PATH", "TF_ACC"} {
		t.Setenv(name, "")
	}
	c := &call{Call: &pair.Call{Context: tflogtest.RootLogger(t.Context(), new(bytes.Buffer))}}
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		c.explainPlan(nil)
		c.explainRead(tftypes.Value{}, tftypes.Value{})
	}))
}

func TestTheLogNamesAnInstanceByNoSecret(t *testing.T) {
	for want, c := range map[string]struct {
		id, name string
		idFlags  flags
	}{
		`thing [id="i-1"]`:   {"i-1", "web", 0},
		`thing [name="web"]`: {"", "web", 0},
		`thing [name="db"]`:  {"i-1", "db", isSensitive},
		`thing`:              {"user:hunter2", "", 0},
	} {
		root := nested(objectKind, []outline{{Name: "id", Flags: c.idFlags}, {Name: "name"}, {Name: "password", Flags: isSensitive}}).tree()
		root.Summarize()
		text := func(text string) tftypes.Value { return tftypes.NewValue(tftypes.String, text) }
		var log bytes.Buffer
		instance := &call{resource: &resource{typeName: "thing"}, Call: &pair.Call{Context: tflogtest.RootLogger(t.Context(), &log), Schema: &declare.Schema{Root: root}}}
		instance.logger(tftypes.NewValue(root.Type, map[string]tftypes.Value{"id": text(c.id), "name": text(c.name), "password": text("hunter2")}))("line")

		entries, err := tflogtest.MultilineJSONDecode(&log)
		require.NoError(t, err)
		assert.Equal(t, "tfsettle: "+want+": line", entries[0]["@message"])
	}
}

func TestAnAcceptanceTestCountsAsTheAuthors(t *testing.T) {
	t.Setenv("TF_ACC", "")
	assert.False(t, isTested(t.Context()))
	t.Setenv("TF_ACC", "1")
	assert.True(t, isTested(t.Context()))
}
