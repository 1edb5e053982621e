package realtest

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/stretchr/testify/require"
)

// suggestedMain serves the variable fixes, which tfsettle suggest declares.
const suggestedMain = `package main

import (
	"log"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
)

func main() {
	if err := pluginclient.%s("registry.terraform.io/%s", fixes); err != nil {
		log.Fatal(err)
	}
}
`

// UseSuggested gives the plan in the file saved to tfsettle suggest, compiles what that prints
// into a proxy, unedited, and makes later runs use the proxy.
func (f *Folder) UseSuggested(saved string) {
	f.t.Helper()
	plan, schema := f.Write("plan.json", f.Run("show", "-json", saved)), f.Write("schema.json", f.Run("providers", "schema", "-json"))

	var failure bytes.Buffer
	suggest := exec.Command("go", "run", "./cmd/tfsettle", "suggest", "-schema", schema, plan)
	suggest.Dir, suggest.Stderr = "../..", &failure
	table, err := suggest.Output()
	require.NoError(f.t, err, "%s", &failure)
	f.t.Logf("tfsettle suggest printed:\n%s", table)

	dir := filepath.Join(f.dir, "suggested")
	main := fmt.Sprintf(suggestedMain, f.upstream.serveFunction(), f.upstream.Source)
	require.NoError(f.t, f.upstream.build(dir, f.Write("main.go", main), f.Write("fixes.go", string(table))))
	f.Use(dir)
}
