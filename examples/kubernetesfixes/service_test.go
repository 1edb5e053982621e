//go:build kubernetes

package kubernetesfixes_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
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

// startEtcd listens on sockets in dir, since etcd asks for no credentials.
func startEtcd(dir string) (stop func(), url string, err error) {
	const clients, peers = "clients:0", "peers:0" // etcd wants a port in a socket's name.
	command := exec.Command("etcd", "--data-dir=etcd", "--unsafe-no-fsync", "--listen-peer-urls=unix://"+peers,
		"--listen-client-urls=unix://"+clients, "--advertise-client-urls=unix://"+clients)
	command.Dir, command.Env = dir, []string{}
	stop, err = realtest.StartService(command, syscall.SIGKILL, func() error {
		connection, err := net.Dial("unix", filepath.Join(dir, clients))
		if err != nil {
			return err
		}
		return connection.Close()
	})
	return stop, "unix://" + clients, err
}

// service is the API server that these tests started, from the program on PATH. There are
// no controllers and no nodes, so a story plays their part where it needs one.
type service struct {
	url, token  string
	certificate []byte
	stop        func()
}

func startService(dir, etcd string) (*service, error) {
	port, err := realtest.FreePort()
	if err != nil {
		return nil, err
	}
	s := &service{url: fmt.Sprintf("https://127.0.0.1:%d", port), token: rand.Text()}
	if err := os.WriteFile(filepath.Join(dir, "tokens"), []byte(s.token+",admin,admin,system:masters\n"), 0o600); err != nil {
		return nil, err
	}
	// The server makes apiserver.crt and apiserver.key. It must also have a key for tokens, which no story uses.
	if err := writeKey(filepath.Join(dir, "accounts.key")); err != nil {
		return nil, err
	}
	command := exec.Command("kube-apiserver", "--etcd-servers="+etcd, "--cert-dir=.", "--token-auth-file=tokens", "--authorization-mode=RBAC",
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+strconv.Itoa(port),
		"--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true",
		"--disable-admission-plugins=ServiceAccount", // It needs an account that a controller makes.
		"--enable-garbage-collector=false",           // A deletion would wait for that controller.
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/16",
		"--service-account-issuer="+s.url, "--service-account-key-file=accounts.key", "--service-account-signing-key-file=accounts.key")
	command.Dir, command.Env = dir, []string{}
	s.stop, err = realtest.StartService(command, syscall.SIGKILL, func() (err error) {
		if s.certificate, err = os.ReadFile(filepath.Join(dir, "apiserver.crt")); err != nil {
			return err
		}
		if _, err = s.call(http.MethodGet, "/readyz", nil); err != nil {
			return err
		}
		_, err = s.call(http.MethodGet, "/api/v1/namespaces/default", nil)
		return err
	})
	return s, err
}

func writeKey(path string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	encoded, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return err
	}
	return os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded}), 0o600)
}

func (s *service) call(method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(s.certificate)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s: %s", response.Status, answer)
	}
	return answer, err
}

// object is the path of an object in the API. Its methods act behind Terraform's back.
type object string

// at returns a part of the object, such as spec.limits.0, or nil if there is none.
func (o object) at(t testing.TB, path string) (part any) {
	t.Helper()
	answer, err := cluster.call(http.MethodGet, string(o), nil)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(answer, &part))
	for step := range strings.SplitSeq(path, ".") {
		if list, isList := part.([]any); isList {
			index, err := strconv.Atoi(step)
			require.NoError(t, err)
			part = list[index]
		} else {
			members, _ := part.(map[string]any)
			part = members[step]
		}
	}
	return part
}

// patch merges changes into the object, as a controller would.
func (o object) patch(t testing.TB, changes values) {
	t.Helper()
	body, err := json.Marshal(changes)
	require.NoError(t, err)
	_, err = cluster.call(http.MethodPatch, string(o), body)
	require.NoError(t, err)
}

// post sends a new object to a folder of the API, and returns what the server made of it.
func post(t require.TestingT, folder, body string) string {
	answer, err := cluster.call(http.MethodPost, folder, []byte(body))
	require.NoError(t, err)
	return string(answer)
}
