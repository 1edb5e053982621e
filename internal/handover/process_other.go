//go:build !linux

package handover

import (
	"errors"
	"io/fs"
)

// Only on Linux do we tell one run from another. Elsewhere nothing is handed over.

func nameOf(int) (string, error)   { return "", errors.ErrUnsupported }
func thisProgram() (string, error) { return "", errors.ErrUnsupported }
func isPrivate(fs.FileInfo) bool   { return false }
