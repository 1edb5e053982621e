//go:build install

package forks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	library   = "github.com/tfsettle/tfsettle"
	sdk       = "github.com/hashicorp/terraform-plugin-sdk/v2"
	framework = "github.com/hashicorp/terraform-plugin-framework"
	pluginGo  = "github.com/hashicorp/terraform-plugin-go"
	checkout  = "../.."

	// docs/adopting.md states these.
	oldestSDK = "v2.40.0"
	olderSDK  = "v2.37.0"

	providersPlans = "Web create\nWEB no-op\nShop replace\n"
	forksPlans     = `respelled: changes false, replaces false
unknown: changes true, replaces false
changed: changes true, replaces true
removed: changes true, replaces false
`
)

// newProvider returns a tidy module on that SDK, to which the library's imports have just been added.
func newProvider(provider folder, sdkVersion string) folder {
	provider.write("go.mod", "module example.com/provider\n\ngo 1.23.0\n\nrequire "+sdk+" "+sdkVersion+"\n")
	provider.write("provider.go", read(provider.t, "testdata/provider/provider.go"))
	provider.goRun("mod", "tidy")
	provider.write("main.go", read(provider.t, "testdata/provider/main.go"))
	return provider
}

// install takes the README's steps.
func install(provider folder) {
	clone, err := filepath.Abs(checkout)
	require.NoError(provider.t, err)
	provider.goRun("mod", "edit", "-replace", library+"="+clone)
	provider.goRun("mod", "tidy")
}

func TestInstallingOnTheOldestSDK(t *testing.T) {
	provider := newProvider(withOldestGo(t), oldestSDK)
	install(provider)
	assert.Equal(t, providersPlans, provider.goRun("run", "."))
	for module, version := range map[string]string{"go": "1.25.0", sdk: oldestSDK, framework: "v1.19.0", pluginGo: "v0.31.0"} {
		assert.Equal(t, version, provider.versionOf(module), module)
	}
}

func TestInstallingOnAnOlderSDK(t *testing.T) {
	provider := newProvider(withOldestGo(t), olderSDK)
	provider.goRun("get", sdk+"@"+oldestSDK)
	install(provider)
	assert.Equal(t, providersPlans, provider.goRun("run", "."))
}

func TestInstallingOnAnOlderSDKFailsWithoutTheFirstStep(t *testing.T) {
	provider := newProvider(withOldestGo(t), olderSDK)
	install(provider)
	_, complaint, err := provider.try(provider.goProgram, "build", sdk+"/helper/schema")
	assert.Error(t, err)
	assert.Contains(t, complaint, "missing method GenerateResourceConfig")
}

func TestInstallingOnTheNewestSDK(t *testing.T) {
	suites := folder{t: t, dir: ".", goProgram: "go"}
	provider := newProvider(folder{t: t, dir: t.TempDir(), goProgram: "go"}, suites.versionOf(sdk))
	install(provider)
	assert.Equal(t, providersPlans, provider.goRun("run", "."))
}

func TestPinningACommitAndVendoring(t *testing.T) {
	const mirror = "git.example.com/acme/tfsettle"
	repository := folder{t: t, dir: t.TempDir(), env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}}
	copyWorkingTree(t, repository.dir)
	repository.run("git", "init", "--initial-branch=main")
	commit := repository.commitAll()
	repository.write("normalize/later.go", "a later commit, which does not compile")
	repository.commitAll()

	provider := withOldestGo(t)
	provider.env = slices.Concat(provider.env, privateModuleCache(t), []string{
		"GOPRIVATE=git.example.com",
		// Git finds the mirror on this disk, and may use no other protocol.
		"GIT_CONFIG_COUNT=3",
		"GIT_CONFIG_KEY_0=url.file://" + filepath.ToSlash(repository.dir) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + mirror,
		"GIT_CONFIG_KEY_1=protocol.allow", "GIT_CONFIG_VALUE_1=never",
		"GIT_CONFIG_KEY_2=protocol.file.allow", "GIT_CONFIG_VALUE_2=always",
	})
	provider = newProvider(provider, oldestSDK)
	provider.goRun("mod", "edit", "-replace", library+"="+mirror+".git@"+commit[:7])
	provider.goRun("mod", "tidy")
	assert.Regexp(t, mirror+`.git v0.0.0-\d+-`+commit[:12], read(t, filepath.Join(provider.dir, "go.mod")))

	// A release job has go.mod, go.sum and the URL.
	provider.env = append(provider.env, privateModuleCache(t)...)
	assert.Equal(t, providersPlans, provider.goRun("run", "."))

	provider.goRun("mod", "vendor")
	require.NoError(t, os.RemoveAll(repository.dir))
	provider.env = append(provider.env, "GOPROXY=off", "GOPRIVATE=", "GOMODCACHE="+t.TempDir())
	assert.Equal(t, providersPlans, provider.goRun("run", "."))
}

func TestPackageSDKv2CompilesNoFramework(t *testing.T) {
	fork := newFork(t, oldestSDK, library)
	install(fork)
	assert.Equal(t, forksPlans, fork.goRun("run", "."))
	assert.NotContains(t, fork.goRun("list", "-deps", "."), framework)
}

func TestCopying(t *testing.T) {
	const copied = "example.com/fork/internal/tfsettle"
	fork := newFork(t, olderSDK, copied)
	fork.goRun("get", sdk+"/helper/schema@"+olderSDK)
	pluginGoBefore := fork.versionOf(pluginGo)
	clone := fork
	clone.dir = checkout

	assert.Contains(t, clone.goRun("run", "./internal/cmd/copyinto", fork.dir), copied+"/normalize")
	assert.Equal(t, forksPlans, fork.goRun("run", "."))
	assert.Equal(t, olderSDK, fork.versionOf(sdk))
	assert.Equal(t, pluginGoBefore, fork.versionOf(pluginGo))
	assert.NotContains(t, fork.goRun("mod", "graph"), "terraform-plugin-framework")
	assert.FileExists(t, filepath.Join(fork.dir, "internal/tfsettle/LICENSE"))

	stale := filepath.Join(fork.dir, "internal/tfsettle/normalize/stale.go")
	fork.write("internal/tfsettle/normalize/stale.go", "package normalize\n")
	clone.goRun("run", "./internal/cmd/copyinto", fork.dir)
	assert.NoFileExists(t, stale, "a second copy replaces the first")

	require.NoError(t, os.Remove(filepath.Join(fork.dir, "internal/tfsettle/COPIED")))
	_, complaint, err := clone.try(clone.goProgram, "run", "./internal/cmd/copyinto", fork.dir)
	assert.Error(t, err)
	assert.Contains(t, complaint, "not an earlier copy")
	assert.DirExists(t, filepath.Join(fork.dir, "internal/tfsettle/normalize"))
}

func newFork(t *testing.T, sdkVersion, libraryPath string) folder {
	fork := withOldestGo(t)
	fork.write("main.go", strings.ReplaceAll(read(t, "testdata/fork/main.go"), library, libraryPath))
	fork.write("go.mod", "module example.com/fork\n\ngo 1.23.0\n\nrequire "+sdk+" "+sdkVersion+"\n")
	return fork
}
