//go:build install

package forks

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// privateModuleCache keeps the test's commits out of the user's cache. That cache serves as
// the first proxy, and the user's own proxies as the rest.
func privateModuleCache(t *testing.T) []string {
	here := folder{t: t, dir: "."}
	cache := strings.TrimSpace(here.run("go", "env", "GOMODCACHE"))
	proxies := strings.TrimSuffix(strings.TrimSpace(here.run("go", "env", "GOPROXY")), ",direct")
	return []string{"GOMODCACHE=" + t.TempDir(), "GOPROXY=file://" + filepath.ToSlash(cache) + "/cache/download," + proxies}
}

// copyWorkingTree copies the library as it is now, uncommitted changes included.
func copyWorkingTree(t *testing.T, dir string) {
	entries, err := os.ReadDir(checkout)
	require.NoError(t, err)
	for _, entry := range entries {
		from, to := filepath.Join(checkout, entry.Name()), filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "examples" || entry.Name() == "suites":
		case entry.IsDir():
			require.NoError(t, os.CopyFS(to, os.DirFS(from)))
		case entry.Type() == fs.FileMode(0):
			content, err := os.ReadFile(from)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(to, content, 0o644))
		}
	}
}

type folder struct {
	t         *testing.T
	dir       string
	env       []string
	goProgram string
}

// withOldestGo returns an empty folder, whose Go is the one that TFSETTLE_OLDEST_GO names.
func withOldestGo(t *testing.T) folder {
	program := os.Getenv("TFSETTLE_OLDEST_GO")
	require.NotEmpty(t, program, "TFSETTLE_OLDEST_GO must name the go program of Go 1.25")
	// -trimpath lets the build cache serve one temporary folder from another.
	return folder{t: t, dir: t.TempDir(), goProgram: program, env: []string{goFlags + " -trimpath"}}
}

const goFlags = "GOFLAGS=-modcacherw -buildvcs=false"

func (f folder) try(name string, args ...string) (output, complaint string, err error) {
	var stdout, stderr strings.Builder
	command := exec.CommandContext(f.t.Context(), name, args...)
	command.Dir, command.Stdout, command.Stderr = f.dir, &stdout, &stderr
	// A git hook's variables would point git at the checkout.
	inherited := slices.DeleteFunc(command.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_DIR=") || strings.HasPrefix(v, "GIT_INDEX_FILE=") || strings.HasPrefix(v, "GIT_WORK_TREE=")
	})
	command.Env = slices.Concat(inherited, []string{goFlags, "GOWORK=off", "GOTOOLCHAIN=local"}, f.env)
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
	return strings.TrimSpace(f.goRun("list", "-m", "-f", "{{.Version}}", module))
}

func (f folder) goRun(args ...string) string {
	f.t.Helper()
	return f.run(f.goProgram, args...)
}

func (f folder) commitAll() (hash string) {
	f.run("git", "add", "--all")
	f.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Snapshot")
	return strings.TrimSpace(f.run("git", "rev-parse", "HEAD"))
}

func (f folder) write(name, content string) {
	require.NoError(f.t, os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o644))
}

func read(t *testing.T, name string) string {
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}
