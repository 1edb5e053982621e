package handover

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newPlace(t *testing.T) Place {
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "set")
	return Find("schemas")
}

func leave(p Place, text string) error {
	return p.Leave(maps.All(map[string][]byte{"file": []byte(text)}))
}

// collect returns "" if there is nothing to be had.
func collect(p Place) string {
	files, err := p.Collect()
	if err != nil {
		return ""
	}
	text, err := fs.ReadFile(files, "file")
	if err != nil {
		return ""
	}
	return string(text)
}

func TestOnlyTheSameProviderCollects(t *testing.T) {
	p := newPlace(t)
	assert.Empty(t, collect(p))
	require.NoError(t, leave(p, "old"))
	require.NoError(t, leave(p, "new"))

	t.Setenv("PLUGIN_CLIENT_CERT", "differs for each process")
	assert.Equal(t, "new", collect(Find("schemas")))
	assert.Empty(t, collect(Find("another subject")))
	t.Setenv("TFSETTLE_UPSTREAM", "another binary")
	assert.Empty(t, collect(Find("schemas")))
}

func TestAProcessThatIsNoPluginHasNoPlace(t *testing.T) {
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "")
	assert.ErrorContains(t, leave(Find("schemas"), "text"), "not a plugin")
}

func TestWhatAnEndedRunLeftIsRemoved(t *testing.T) {
	p := newPlace(t)
	other := exec.Command("sleep", "60")
	require.NoError(t, other.Start())
	run, err := nameOf(other.Process.Pid)
	require.NoError(t, err)
	theirs, ofReusedID := Place{folder: p.folder, name: run + "_a.zip"}, Place{folder: p.folder, name: run + "0_a.zip"}
	require.NoError(t, leave(ofReusedID, "ended"))
	require.NoError(t, leave(theirs, "running"))

	require.NoError(t, leave(p, "ours"))
	assert.Equal(t, "running", collect(theirs))
	assert.Empty(t, collect(ofReusedID))

	require.NoError(t, other.Process.Kill())
	require.Error(t, other.Wait())
	require.NoError(t, leave(p, "ours"))
	assert.Empty(t, collect(theirs))
}

func TestADamagedArchiveGivesNothing(t *testing.T) {
	p := newPlace(t)
	require.NoError(t, leave(p, "optional"))
	path := filepath.Join(p.folder, p.name)
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, damaged := range [][]byte{nil, whole[:len(whole)-1], bytes.Replace(whole, []byte("optional"), []byte("computed"), 1)} {
		require.NoError(t, os.WriteFile(path, damaged, 0o600))
		assert.Empty(t, collect(p))
	}
}

func TestAFolderThatOthersCanWriteIsNotUsed(t *testing.T) {
	p := newPlace(t)
	require.NoError(t, leave(p, "text"))
	require.NoError(t, os.Chmod(p.folder, 0o770))
	assert.Empty(t, collect(p))
	assert.ErrorContains(t, leave(p, "text"), "not this user's alone")

	require.NoError(t, os.Chmod(p.folder, 0o700))
	require.Equal(t, "text", collect(p))
	require.NoError(t, os.Rename(p.folder, p.folder+".target"))
	require.NoError(t, os.Symlink(p.folder+".target", p.folder))
	assert.Empty(t, collect(p))
	assert.ErrorContains(t, leave(p, "text"), "is a link")
}

func TestAReaderNeverSeesAMixOfTwoWriters(t *testing.T) {
	p := newPlace(t)
	texts := []string{strings.Repeat("a", 1<<16), strings.Repeat("b", 1<<16)}
	var writers sync.WaitGroup
	for _, text := range texts {
		writers.Add(1)
		go func() {
			defer writers.Done()
			for range 50 {
				_ = leave(p, text) // The other may be first.
				assert.Contains(t, []string{"", texts[0], texts[1]}, collect(p))
			}
		}()
	}
	writers.Wait()
}
