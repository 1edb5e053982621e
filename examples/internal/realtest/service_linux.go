package realtest

import (
	"bytes"
	"fmt"
	"net"
	"os/exec"
	"syscall"
	"time"
)

// FreePort returns a port on loopback that nothing listens on.
func FreePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// StartService starts command, and waits until ready succeeds. The service gets the signal
// from stop, or when this process ends.
func StartService(command *exec.Cmd, signal syscall.Signal, ready func() error) (stop func(), err error) {
	var log bytes.Buffer
	command.Stdout, command.Stderr = &log, &log
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	command.SysProcAttr.Pdeathsig = signal
	if err := command.Start(); err != nil {
		return nil, err
	}
	ended := make(chan struct{})
	go func() { _ = command.Wait(); close(ended) }()
	stop = func() { _ = command.Process.Signal(signal); <-ended }

	deadline := time.After(3 * time.Minute)
	for {
		if err = ready(); err == nil {
			return stop, nil
		}
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-deadline:
			stop()
		case <-ended:
		}
		return nil, fmt.Errorf("%s did not become ready: %w\n%s", command.Path, err, &log)
	}
}
