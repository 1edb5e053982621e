// Package runner runs one story on plantest or on a real Terraform or OpenTofu, with
// the same steps and the same results.
package runner

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Variable lists the CLIs that [Each] runs, as paths or names separated like PATH's
// folders. "none" stands for no CLI.
const Variable = "TFSETTLE_CLI"

// T is the part of [testing.TB] that a Session uses.
type T interface {
	plantest.T
	Cleanup(func())
}

// Engine is plantest or a CLI.
type Engine interface {
	// Name is "plantest", or a CLI's name and version, such as "opentofu-1.11.5".
	Name() string
	IsCLI() bool
	// Path is a CLI's binary, and empty for plantest.
	Path() string
	// WriteOnly reports whether write-only attributes can be configured.
	WriteOnly() bool
	// Start returns a Session with no resource yet. A step that ends in an error fails
	// t. If t is nil, errors are only returned, and the caller closes the Session.
	Start(t T, target plantest.Target) *Session
}

// Need reports whether an engine can run a story.
type Need func(Engine) bool

// NeedsWriteOnly is the Need of a story that configures a write-only attribute.
func NeedsWriteOnly(e Engine) bool { return e.WriteOnly() }

// NeedsIdentity is the Need of a story that reads a resource's identity.
func NeedsIdentity(e Engine) bool {
	c, isCLI := e.(cli)
	return !isCLI || c.since(1, 12)
}

// NeedsCurrentTerraform is the Need of a story in which the CLIs differ among themselves.
// plantest then follows Terraform 1.15.
func NeedsCurrentTerraform(e Engine) bool {
	c, isCLI := e.(cli)
	return !isCLI || c.product == "Terraform" && c.since(1, 15)
}

// NeedsMoveToAnotherType is the Need of a story with a moved block between two resource types.
func NeedsMoveToAnotherType(e Engine) bool {
	c, isCLI := e.(cli)
	return isCLI && (c.since(1, 10) || c.product == "Terraform" && c.since(1, 8))
}

// NeedsCLI is the Need of a story that uses what only a CLI has.
func NeedsCLI(e Engine) bool { return e.IsCLI() }

// Each runs story as a subtest on plantest and on each CLI in [Variable], leaving out
// the engines that lack one of needs. Where the variable is not set it uses the
// terraform or tofu on PATH, and skips a subtest if there is neither. It skips the test
// itself if no engine at all can run the story.
//
// A CLI's command costs as much as many plantest stories. So under -short, a story that plantest can
// run is left to plantest.
func Each(t *testing.T, story func(t *testing.T, e Engine), needs ...Need) {
	t.Helper()
	if e := Plantest(); testing.Short() && !lacks(e, needs) {
		t.Run(e.Name(), func(t *testing.T) { story(t, e) })
		return
	}
	EachEvenIfShort(t, story, needs...)
}

// EachEvenIfShort is [Each] for the main behaviours, which every run shows under the CLIs.
func EachEvenIfShort(t *testing.T, story func(t *testing.T, e Engine), needs ...Need) {
	t.Helper()
	clis, err := configuredCLIs()
	if err != nil {
		t.Fatalf("%s: %v", Variable, err)
	}
	engines := slices.DeleteFunc(append([]Engine{Plantest()}, clis...), func(e Engine) bool { return lacks(e, needs) })
	for _, e := range engines {
		t.Run(e.Name(), func(t *testing.T) { story(t, e) })
	}
	switch {
	case len(engines) == 0:
		t.Skipf("this needs a recent terraform or tofu: put one on PATH, or name one in %s", Variable)
	case len(clis) == 0 && os.Getenv(Variable) == "":
		t.Run("cli", func(t *testing.T) { t.Skipf("no terraform or tofu on PATH: install one, or name one in %s", Variable) })
	}
}

func lacks(e Engine, needs []Need) bool {
	return slices.ContainsFunc(needs, func(need Need) bool { return !need(e) })
}

var configuredCLIs = sync.OnceValues(func() ([]Engine, error) {
	var clis []Engine
	for _, name := range cliNames(os.Getenv(Variable)) {
		cli, err := CLI(name)
		if err != nil {
			return nil, err
		}
		clis = append(clis, cli)
	}
	return clis, nil
})

func cliNames(setting string) []string {
	if setting == "none" {
		return nil
	}
	if setting != "" {
		return filepath.SplitList(setting)
	}
	for _, name := range []string{"terraform", "tofu"} {
		if _, err := exec.LookPath(name); err == nil {
			return []string{name}
		}
	}
	return nil
}
