// Package handover passes files from one process of a provider to those that the same run of
// Terraform starts later. It is no cache: another run never sees them, so they cannot be staler
// than what Terraform itself remembers of the first process.
//
// The files of one run are a zip archive, which has a checksum for each, and cannot be opened until
// it is complete. It lies in a folder that only this user can enter, in the temporary directory,
// which a provider needs for its socket anyway. Whatever goes wrong, the later process finds nothing.
package handover

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Place is where the processes of one provider in one run meet.
type Place struct {
	folder, name string
	// missing is why there is no such place.
	missing error
}

// Find returns this process's place for subject. There is none unless Terraform has started the process.
// Call it early, before the provider can change its environment.
func Find(subject string) Place {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") == "" {
		return Place{missing: errors.New("the process is not a plugin")}
	}
	run, err := nameOf(os.Getppid())
	if err != nil {
		return Place{missing: err}
	}
	program, err := thisProgram()
	if err != nil {
		return Place{missing: err}
	}
	// A variable may switch an attribute on, or name the binary behind a proxy. Those of go-plugin differ for each process.
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "PLUGIN_") })
	slices.Sort(environment)
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", slices.Concat([]string{subject, program}, os.Args, environment)))
	return Place{folder: filepath.Join(os.TempDir(), fmt.Sprint("tfsettle-", os.Geteuid())), name: fmt.Sprintf("%s_%x.zip", run, digest)}
}

// Leave puts files in the place of whatever was left before. It also removes what ended runs have left.
func (p Place) Leave(files iter.Seq2[string, []byte]) error {
	if p.missing != nil {
		return p.missing
	}
	if err := os.Mkdir(p.folder, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	folder, err := p.openFolder()
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	left, _ := fs.Glob(folder.FS(), "*_*.zip") // The pattern is well formed.
	for _, name := range left {
		if name == p.name || hasEnded(name) {
			_ = folder.Remove(name) // Another process may have been quicker.
		}
	}
	file, err := folder.OpenFile(p.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(writeArchive(file, files), file.Close())
}

func writeArchive(to io.Writer, files iter.Seq2[string, []byte]) error {
	archive := zip.NewWriter(to)
	for name, content := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			return err
		}
		if _, err := entry.Write(content); err != nil {
			return err
		}
	}
	return archive.Close()
}

// Collect returns the files that were left. Reading a damaged one fails.
func (p Place) Collect() (fs.FS, error) {
	if p.missing != nil {
		return nil, p.missing
	}
	folder, err := p.openFolder()
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	archive, err := fs.ReadFile(folder.FS(), p.name)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
}

// openFolder checks the folder after opening it, so that nobody can swap it in between.
func (p Place) openFolder() (*os.Root, error) {
	folder, err := os.OpenRoot(p.folder)
	if err != nil {
		return nil, err
	}
	opened, openedErr := folder.Stat(".")
	named, namedErr := os.Lstat(p.folder)
	if openedErr != nil || namedErr != nil || !os.SameFile(opened, named) || !isPrivate(opened) {
		return nil, errors.Join(fmt.Errorf("%s is a link, or is not this user's alone", p.folder), folder.Close())
	}
	return folder, nil
}

// hasEnded reports whether the run that left the file of that name is over.
func hasEnded(name string) bool {
	var pid int
	_, _ = fmt.Sscanf(name, "%d-", &pid) // No process has the ID 0.
	run, err := nameOf(pid)
	return err != nil || !strings.HasPrefix(name, run+"_")
}
