//go:build postgresql

package postgresqlfixes_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/internal/realtest"
)

const (
	host      = "127.0.0.1"
	superuser = "admin"
	nobody    = 65534
)

// service is the PostgreSQL that these tests started, from the programs on PATH.
type service struct {
	port     int
	password string
	stop     func()
}

func startService(dir string) (s *service, err error) {
	s = &service{password: rand.Text()}
	if s.port, err = realtest.FreePort(); err != nil {
		return nil, err
	}
	home := filepath.Join(dir, "postgresql")
	if err := makeServerFolder(home); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(home, "password"), []byte(s.password), 0o644); err != nil {
		return nil, err
	}
	initdb := serverCommand(home, "initdb", "--pgdata=data", "--username="+superuser, "--pwfile=password", "--auth=scram-sha-256",
		"--encoding=UTF8", "--locale=C", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("initdb: %w (see docs/real-providers.md)\n%s", err, output)
	}
	server := serverCommand(home, "postgres", "-D", "data", "-h", host, "-p", strconv.Itoa(s.port),
		"--unix_socket_directories=", "--fsync=off", "--timezone=UTC", "--allow_in_place_tablespaces=on")
	s.stop, err = realtest.StartService(server, syscall.SIGINT, func() error { return s.psql("SELECT 1").Run() })
	return s, err
}

// PostgreSQL refuses to run as root, so root runs it as nobody.
func isRoot() bool { return os.Geteuid() == 0 }

func makeServerFolder(home string) error {
	if err := os.Mkdir(home, 0o700); err != nil || !isRoot() {
		return err
	}
	if err := os.Chown(home, nobody, nobody); err != nil {
		return err
	}
	return os.Chmod(filepath.Dir(home), 0o711)
}

func serverCommand(home, program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = home, []string{"PATH=" + os.Getenv("PATH")}
	if isRoot() {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func (s *service) psql(statement string) *exec.Cmd {
	command := exec.Command("psql", "--no-psqlrc", "--quiet", "--tuples-only", "--no-align", "--command", statement)
	command.Env = []string{"PGHOST=" + host, "PGPORT=" + strconv.Itoa(s.port), "PGUSER=" + superuser, "PGPASSWORD=" + s.password, "PGDATABASE=postgres"}
	command.Env = append(command.Env, "PATH="+os.Getenv("PATH")) // psql looks for itself there.
	return command
}

// sql runs a statement behind Terraform's back, and returns its rows, one on each line.
func (s *service) sql(t testing.TB, format string, args ...any) string {
	t.Helper()
	output, err := s.psql(fmt.Sprintf(format, args...)).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return strings.TrimSpace(string(output))
}
