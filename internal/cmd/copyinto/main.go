// Command copyinto copies normalize and planmodifiers/sdkv2 into a provider's module, for a
// fork whose SDK is too old to require this one. Run it from the root of a clone:
//
//	go run ./internal/cmd/copyinto /path/to/fork
//
// The copy goes to internal/tfsettle, and replaces an earlier one.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	destination = "internal/tfsettle"
	// noticeFile marks a folder as ours to replace.
	noticeFile = "COPIED"
	notice     = "Copied from tfsettle by its copyinto command, which replaces this folder. Do not edit.\n"
)

var folders = []string{"./normalize", "./planmodifiers/sdkv2"}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/cmd/copyinto FORK")
		os.Exit(2)
	}
	if err := copyInto(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "copyinto:", err)
		os.Exit(1)
	}
}

func copyInto(forkDir string) error {
	library, err := readModule(".")
	if err != nil {
		return err
	}
	fork, err := readModule(forkDir)
	if err != nil {
		return err
	}
	// This also fails, before anything is written, when run from another folder.
	requirements, err := runGo(".", append([]string{"list", "-deps", "-f",
		"{{with .Module}}{{if not .Main}}require {{.Path}} {{.Version}}{{end}}{{end}}"}, folders...)...)
	if err != nil {
		return err
	}
	newPath := fork.Module.Path + "/" + destination
	if err := copyFiles(filepath.Join(forkDir, destination), library.Module.Path, newPath); err != nil {
		return err
	}
	if version.Compare("go"+fork.Go, "go"+library.Go) < 0 {
		if _, err := runGo(forkDir, "mod", "edit", "-go="+library.Go); err != nil {
			return err
		}
	}
	if err := require(forkDir, requirements); err != nil {
		return err
	}
	fmt.Printf("Import %[1]s/normalize and %[1]s/planmodifiers/sdkv2.\n", newPath)
	return nil
}

type module struct {
	Module struct{ Path string }
	Go     string
}

func readModule(dir string) (m module, err error) {
	text, err := runGo(".", "mod", "edit", "-json", filepath.Join(dir, "go.mod"))
	if err != nil {
		return m, err
	}
	return m, json.Unmarshal(text, &m)
}

func copyFiles(to, oldPath, newPath string) error {
	if entries, _ := os.ReadDir(to); len(entries) > 0 {
		if _, err := os.Stat(filepath.Join(to, noticeFile)); err != nil {
			return fmt.Errorf("%s is not an earlier copy, so it is left alone: %w", to, err)
		}
	}
	if err := errors.Join(os.RemoveAll(to), write(filepath.Join(to, noticeFile), []byte(notice))); err != nil {
		return err
	}
	copyFile := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		return write(filepath.Join(to, name), bytes.ReplaceAll(content, []byte(`"`+oldPath+`/`), []byte(`"`+newPath+`/`)))
	}
	for _, root := range append(slices.Clone(folders), "LICENSE") {
		if err := filepath.WalkDir(root, copyFile); err != nil {
			return err
		}
	}
	return nil
}

func write(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o644)
}

// require appends to go.mod and lets tidy keep the higher of two versions, because
// go get would downgrade a module of which the fork has a newer one.
func require(dir string, requirements []byte) error {
	name := filepath.Join(dir, "go.mod")
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if err := write(name, slices.Concat(content, []byte("\n"), requirements)); err != nil {
		return err
	}
	_, err = runGo(dir, "mod", "tidy")
	return err
}

func runGo(dir string, args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = dir, os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", strings.Join(args[:2], " "), err)
	}
	return output, nil
}
