package forks

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	library  = "github.com/tfsettle/tfsettle"
	sdk      = "github.com/hashicorp/terraform-plugin-sdk/v2"
	pluginGo = "github.com/hashicorp/terraform-plugin-go"
	checkout = "../.."

	// docs/forks.md states these.
	oldestSDK    = "v2.40.0"
	sdkBeforeIt  = "v2.39.0"
	sdkForCopies = "v2.37.0"

	plans = `respelled: changes false, replaces false
unknown: changes true, replaces false
changed: changes true, replaces true
removed: changes true, replaces false
`
)

func TestVendoring(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the SDK in a module of its own")
	}
	clone, env := t.TempDir(), privateModuleCache(t)
	commitWorkingTree(t, clone)
	env = append(env,
		"GOPRIVATE="+library,
		"GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+filepath.ToSlash(clone)+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+library,
	)
	vendored := func(t *testing.T, sdkVersion string) folder {
		fork := newFork(t, env, sdkVersion, library)
		fork.run("go", "get", library+"@main")
		fork.run("go", "mod", "tidy")
		fork.run("go", "mod", "vendor")
		require.Equal(t, sdkVersion, fork.versionOf(sdk), "requiring the library must not move the SDK")
		fork.env = append(slices.Clone(env), "GOPROXY=off", "GOPRIVATE=", "GOMODCACHE="+t.TempDir())
		return fork
	}

	t.Run("the oldest SDK builds offline", func(t *testing.T) {
		fork := vendored(t, oldestSDK)
		assert.Equal(t, plans, fork.run("go", "run", "-mod=vendor", "."))
		compiled := fork.run("go", "list", "-mod=vendor", "-deps", ".")
		assert.Contains(t, compiled, library+"/planmodifiers/sdkv2")
		assert.NotContains(t, compiled, "terraform-plugin-framework")
		assert.NoDirExists(t, filepath.Join(fork.dir, "vendor/github.com/hashicorp/terraform-plugin-framework"))
	})
	t.Run("the one before it does not", func(t *testing.T) {
		_, complaint, err := vendored(t, sdkBeforeIt).try("go", "build", "-mod=vendor", sdk+"/helper/schema")
		assert.Error(t, err)
		assert.Contains(t, complaint, "does not implement tfprotov5.ProviderServer")
	})
}

func TestCopying(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the SDK in a module of its own")
	}
	const copied = "example.com/fork/internal/tfsettle"
	fork := newFork(t, nil, sdkForCopies, copied)
	fork.run("go", "get", sdk+"/helper/schema@"+sdkForCopies)
	pluginGoBefore := fork.versionOf(pluginGo)
	clone := folder{t: t, dir: checkout}

	assert.Contains(t, clone.run("go", "run", "./internal/cmd/copyinto", fork.dir), copied+"/normalize")
	assert.Equal(t, plans, fork.run("go", "run", "."))
	assert.Equal(t, sdkForCopies, fork.versionOf(sdk))
	assert.Equal(t, pluginGoBefore, fork.versionOf(pluginGo))
	assert.NotContains(t, fork.run("go", "mod", "graph"), "terraform-plugin-framework")
	assert.FileExists(t, filepath.Join(fork.dir, "internal/tfsettle/LICENSE"))

	stale := filepath.Join(fork.dir, "internal/tfsettle/normalize/stale.go")
	require.NoError(t, os.WriteFile(stale, []byte("package normalize\n"), 0o644))
	clone.run("go", "run", "./internal/cmd/copyinto", fork.dir)
	assert.NoFileExists(t, stale, "a second copy replaces the first")

	require.NoError(t, os.Remove(filepath.Join(fork.dir, "internal/tfsettle/COPIED")))
	_, complaint, err := clone.try("go", "run", "./internal/cmd/copyinto", fork.dir)
	assert.Error(t, err)
	assert.Contains(t, complaint, "not an earlier copy")
	assert.DirExists(t, filepath.Join(fork.dir, "internal/tfsettle/normalize"))
}

func newFork(t *testing.T, env []string, sdkVersion, libraryPath string) folder {
	fork := folder{t: t, dir: t.TempDir(), env: env}
	source, err := os.ReadFile("testdata/fork/main.go")
	require.NoError(t, err)
	source = bytes.ReplaceAll(source, []byte(library), []byte(libraryPath))
	require.NoError(t, os.WriteFile(filepath.Join(fork.dir, "main.go"), source, 0o644))
	goMod := "module example.com/fork\n\ngo 1.23.0\n\nrequire " + sdk + " " + sdkVersion + "\n"
	require.NoError(t, os.WriteFile(filepath.Join(fork.dir, "go.mod"), []byte(goMod), 0o644))
	return fork
}

// privateModuleCache keeps the test's commits out of the user's cache. That cache serves as
// the first proxy, and the user's own proxies as the rest.
func privateModuleCache(t *testing.T) []string {
	here := folder{t: t, dir: "."}
	cache := strings.TrimSpace(here.run("go", "env", "GOMODCACHE"))
	proxies := strings.TrimSuffix(strings.TrimSpace(here.run("go", "env", "GOPROXY")), ",direct")
	return []string{"GOMODCACHE=" + t.TempDir(), "GOPROXY=file://" + filepath.ToSlash(cache) + "/cache/download," + proxies}
}

// commitWorkingTree makes a repository of the library as it is now, uncommitted changes included.
func commitWorkingTree(t *testing.T, dir string) {
	entries, err := os.ReadDir(checkout)
	require.NoError(t, err)
	for _, entry := range entries {
		from, to := filepath.Join(checkout, entry.Name()), filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "examples":
		case entry.IsDir():
			require.NoError(t, os.CopyFS(to, os.DirFS(from)))
		case entry.Type() == fs.FileMode(0):
			content, err := os.ReadFile(from)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(to, content, 0o644))
		}
	}
	repository := folder{t: t, dir: dir, env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}}
	repository.run("git", "init", "--initial-branch=main")
	repository.run("git", "add", "--all")
	repository.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Snapshot")
}

type folder struct {
	t   *testing.T
	dir string
	env []string
}

func (f folder) try(name string, args ...string) (output, complaint string, err error) {
	var stdout, stderr strings.Builder
	command := exec.CommandContext(f.t.Context(), name, args...)
	command.Dir, command.Stdout, command.Stderr = f.dir, &stdout, &stderr
	// A git hook's variables would point git at the checkout.
	inherited := slices.DeleteFunc(command.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_DIR=") || strings.HasPrefix(v, "GIT_INDEX_FILE=") || strings.HasPrefix(v, "GIT_WORK_TREE=")
	})
	// -trimpath lets the build cache serve one temporary folder from another.
	command.Env = slices.Concat(inherited, []string{"GOFLAGS=-modcacherw -trimpath -buildvcs=false", "GOWORK=off"}, f.env)
	err = command.Run()
	return stdout.String(), stderr.String(), err
}

func (f folder) run(name string, args ...string) string {
	f.t.Helper()
	output, complaint, err := f.try(name, args...)
	require.NoError(f.t, err, "%s %s\n%s", name, strings.Join(args, " "), complaint)
	return output
}

func (f folder) versionOf(module string) string {
	f.t.Helper()
	return strings.TrimSpace(f.run("go", "list", "-m", "-f", "{{.Version}}", module))
}
