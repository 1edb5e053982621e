//go:build !linux

package pluginclient

import "os/exec"

func endWithParent(*exec.Cmd) {}
