//go:build aws

package awsfixes_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

const (
	account = "123456789012" // moto's
	region  = "us-east-1"
)

// service is the moto that these tests started. Nothing else is ever called.
type service struct {
	url   string
	dir   string
	input io.Closer // the service ends with it
}

func startService(python, dir string) (*service, error) {
	switches, predefined := cloud.PolicyCatalogue()
	catalogue, err := json.Marshal(map[string]any{"switches": switches, "predefined": predefined})
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "empty"), nil, 0o600); err != nil {
		return nil, err
	}
	command := exec.Command(python, "testdata/service.py", string(catalogue))
	command.Env = []string{"HOME=" + dir, "AWS_EC2_METADATA_DISABLED=true"}
	command.Stderr = os.Stderr
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	var port int
	if _, err := fmt.Fscanln(output, &port); err != nil {
		return nil, fmt.Errorf("moto printed no port: %w", err)
	}
	return &service{url: fmt.Sprintf("http://127.0.0.1:%d", port), dir: dir, input: input}, nil
}

// environment is all that a provider's process is given. It inherits nothing, so it can
// find no real credentials.
func (s *service) environment() []string {
	return []string{
		"HOME=" + s.dir, "TMPDIR=" + s.dir,
		"AWS_ACCESS_KEY_ID=dummy", "AWS_SECRET_ACCESS_KEY=dummy",
		"AWS_CONFIG_FILE=" + filepath.Join(s.dir, "empty"), "AWS_SHARED_CREDENTIALS_FILE=" + filepath.Join(s.dir, "empty"),
		"AWS_EC2_METADATA_DISABLED=true",
		"AWS_ENDPOINT_URL=" + s.url,
		// A client that ignored the endpoint would come here too, and be refused.
		"HTTP_PROXY=" + s.url, "HTTPS_PROXY=" + s.url,
		// The provider's switch for replayed tests. In a released binary it skips the sleeps between polls.
		"VCR_MODE=REPLAY_ONLY", "VCR_PATH=" + s.dir,
	}
}

// providerConfig is the provider block of every test.
var providerConfig = values{"region": region, "skip_metadata_api_check": "true", "s3_use_path_style": true, "max_retries": 3}

// call is the parameters of one call to a service with a query protocol.
type call map[string]string

// do makes a call behind Terraform's back, as a user of the console would, and returns the answer.
func (s *service) do(t testing.TB, api string, parameters call) answer {
	t.Helper()
	form := url.Values{}
	for name, value := range parameters {
		form.Set(name, value)
	}
	request, err := http.NewRequest(http.MethodPost, s.url, strings.NewReader(form.Encode()))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	// moto takes the region and the API from here, and checks no signature.
	request.Header.Set("Authorization", fmt.Sprintf("AWS4-HMAC-SHA256 Credential=dummy/20260101/%s/%s/aws4_request", region, api))
	return answer(send(t, request))
}

// answer is a service's XML.
type answer string

// all returns the text of every element of the name.
func (a answer) all(element string) (texts []string) {
	for _, match := range regexp.MustCompile("<"+element+">([^<]*)<").FindAllStringSubmatch(string(a), -1) {
		texts = append(texts, match[1])
	}
	return texts
}

// received returns the calls of an action that mention the resource's name, oldest first.
func (s *service) received(t testing.TB, action, name string) (calls []call) {
	t.Helper()
	request, err := http.NewRequest(http.MethodGet, s.url+"/calls", nil)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(send(t, request), &calls))
	return slices.DeleteFunc(calls, func(c call) bool { return c["Action"] != action || !strings.Contains(fmt.Sprint(c), name) })
}

// pairs reads a list of names and values, such as Parameters.member.1.ParameterKey and its ParameterValue.
func (c call) pairs(list, name, value string) map[string]string {
	pairs := map[string]string{}
	for i := 1; ; i++ {
		member := fmt.Sprintf("%s.member.%d.", list, i)
		key, found := c[member+name]
		if !found {
			return pairs
		}
		pairs[key] = c[member+value]
	}
}

func send(t testing.TB, request *http.Request) []byte {
	t.Helper()
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode, "%s", body)
	return body
}
