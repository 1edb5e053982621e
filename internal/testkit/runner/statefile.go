package runner

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const stateFileName = "terraform.tfstate"

type stateJSON struct {
	Version   int            `json:"version"`
	Lineage   string         `json:"lineage"`
	Resources []resourceJSON `json:"resources"`
}

type resourceJSON struct {
	Mode      string         `json:"mode"`
	Type      string         `json:"type"`
	Name      string         `json:"name"`
	Provider  string         `json:"provider"`
	Instances []instanceJSON `json:"instances"`
}

type instanceJSON struct {
	Status          string          `json:"status,omitempty"`
	SchemaVersion   int64           `json:"schema_version"`
	Attributes      json.RawMessage `json:"attributes"`
	Private         []byte          `json:"private,omitempty"`
	IdentityVersion int64           `json:"identity_schema_version"`
	Identity        plantest.Values `json:"identity,omitempty"`
}

func (w *workspace) stateFile() ([]byte, error) {
	return os.ReadFile(filepath.Join(w.dir, stateFileName))
}

// writeState replaces the whole state file, so it forgets added resources too.
func (w *workspace) writeState(state plantest.State) error {
	file := stateJSON{Version: 4, Lineage: "engine"}
	if state.Values != nil {
		attributes, err := w.server.resource.StoredJSON(state.Values, state.SchemaVersion == w.server.version)
		if err != nil {
			return err
		}
		instance := instanceJSON{"", state.SchemaVersion, attributes, state.Private, state.IdentityVersion, state.Identity}
		if state.Tainted {
			instance.Status = "tainted"
		}
		provider := `provider["` + providerSource + `"]`
		file.Resources = []resourceJSON{{"managed", w.target.TypeName, "test", provider, []instanceJSON{instance}}}
	}
	text, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return w.write(stateFileName, text)
}

func (w *workspace) storedResources() ([]resourceJSON, error) {
	text, err := w.stateFile()
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return nil, nil
	}
	var file stateJSON
	err = errors.Join(err, json.Unmarshal(text, &file))
	return file.Resources, err
}

// storedData returns the values of the state's one data source.
func (w *workspace) storedData(schema *tfschema.Node) (plantest.Values, error) {
	resources, err := w.storedResources()
	for _, resource := range resources {
		if resource.Mode == "data" {
			value, err := tfprotov6.RawState{JSON: resource.Instances[0].Attributes}.Unmarshal(schema.Type)
			return tfschema.Plain(value), err
		}
	}
	return nil, err
}

func (w *workspace) readState() error {
	w.state = plantest.State{}
	resources, err := w.storedResources()
	if err != nil {
		return err
	}
	for _, resource := range resources {
		if resource.Mode != "managed" || resource.Type+"."+resource.Name != w.address() || len(resource.Instances) == 0 {
			continue
		}
		instance := resource.Instances[0]
		w.state = plantest.State{
			SchemaVersion: instance.SchemaVersion, Private: instance.Private, Tainted: instance.Status == "tainted",
			Identity: instance.Identity, IdentityVersion: instance.IdentityVersion,
		}
		value, err := tfprotov6.RawState{JSON: instance.Attributes}.Unmarshal(w.server.resource.Type)
		if err != nil || instance.SchemaVersion != w.server.version {
			// Not upgraded yet, so there is no schema to read it by.
			value, err = (&tfschema.Node{Type: tftypes.DynamicPseudoType}).Encode(decodeObject(instance.Attributes), tfschema.Stored)
		}
		w.state.Values = tfschema.Plain(value)
		return err
	}
	return nil
}

func decodeObject(valid json.RawMessage) plantest.Values {
	var values plantest.Values
	_ = decodeJSON(valid, &values)
	return values
}

// ReadState returns the values and the private state of the first resource in a state file.
func ReadState(t *testing.T, path string) plantest.State {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var file stateJSON
	require.NoError(t, json.Unmarshal(text, &file))
	instance := file.Resources[0].Instances[0]
	return plantest.State{Values: decodeObject(instance.Attributes), Private: instance.Private}
}
