package runner

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// CLI returns the engine that runs a terraform or tofu binary, 1.5 or later.
func CLI(pathOrName string) (Engine, error) {
	path, err := exec.LookPath(pathOrName)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	command := exec.Command(path, "version")
	command.Env = environment()
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s version: %w", path, err)
	}
	c := cli{path: path}
	if _, err := fmt.Sscanf(string(output), "%s v%d.%d.%d", &c.product, &c.version[0], &c.version[1], &c.version[2]); err != nil {
		return nil, fmt.Errorf("%s is not Terraform or OpenTofu: it prints no version", path)
	}
	return c, nil
}

type cli struct {
	path, product string
	version       [3]int
}

func (c cli) Name() string {
	return fmt.Sprintf("%s-%d.%d.%d", strings.ToLower(c.product), c.version[0], c.version[1], c.version[2])
}

func (cli) IsCLI() bool { return true }

func (c cli) Path() string { return c.path }

func (c cli) WriteOnly() bool { return c.since(1, 11) }

func (c cli) since(version ...int) bool { return slices.Compare(c.version[:], version) >= 0 }

func (c cli) Start(t T, target plantest.Target) *Session {
	return newSession(t, &workspace{binary: c.path, target: target})
}

// environment is this process's, without the user's Terraform settings.
func environment() []string {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "TF_") })
	// A CLI lives for a moment, and spends much of that collecting garbage.
	return append(inherited, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "GOGC=400")
}
