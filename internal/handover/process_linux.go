package handover

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// nameOf returns a process's ID together with its start time, since an ID is used again.
func nameOf(pid int) (string, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return "", err
	}
	// See proc_pid_stat(5). The second field is the command in parentheses, and may hold anything.
	const firstAfterCommand, startTime = 3, 22
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) <= startTime-firstAfterCommand {
		return "", fmt.Errorf("process %d has no start time", pid)
	}
	return fmt.Sprintf("%d-%s", pid, fields[startTime-firstAfterCommand]), nil
}

// thisProgram names the running binary and its working directory. It adds the boot and the
// container, since another of either may share the temporary directory and repeat a [nameOf].
func thisProgram() (string, error) {
	boot, bootErr := os.ReadFile("/proc/sys/kernel/random/boot_id")
	container, containerErr := os.Readlink("/proc/self/ns/pid")
	directory, directoryErr := os.Getwd()
	binary, binaryErr := os.Stat("/proc/self/exe")
	if err := errors.Join(bootErr, containerErr, directoryErr, binaryErr); err != nil {
		return "", err
	}
	inode := binary.Sys().(*syscall.Stat_t)
	return fmt.Sprintln(string(boot), container, directory, inode.Dev, inode.Ino, binary.Size(), binary.ModTime().UnixNano()), nil
}

func isPrivate(folder fs.FileInfo) bool {
	return int(folder.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() && folder.Mode().Perm() == 0o700
}
